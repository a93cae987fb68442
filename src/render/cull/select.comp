// Culls the candidates, first by district and then piece by piece, and gives those that remain their sort keys.
#version 450

#include "render/cull/tests.glsl"

#include "render/cull/histogram.glsl"

Bounds bounds_of(District district) {
  vec3 center = to_relative(unpack_block(district.block_xz, district.block_y), district.center_offset);
  return bounds_of(Placed(mat3(1.0), center), vec3(0.0), district.half_size);
}

bool accepts(District district) {
  precise float distance_m = length(max(abs(bounds_of(district).center) - district.half_size, 0.0));
  return accepts(district.error_m, distance_m);
}

// Tells OcclusionPolicy where on the screen the pieces are.
void count_crowd(Bounds box, uint pieces) {
  Footprint print = footprint_of(0u, box);
  uvec2 strips = uvec2(print.first.y, print.last.y) * crowd_strips / frame.height;
  for (uint strip = strips.x; strip <= strips.y; ++strip) {
    atomicAdd(state.totals.counts.crowd[strip], pieces * crowd_unit / (strips.y - strips.x + 1u));
  }
}

bool is_shown(District district, uint pieces) {
  if (!accepts(district) || (district.parent != no_index && accepts(districts[district.parent]))) return false;
  uint sight = best_sight_of(bounds_of(district));
  if (sight != outside_frustum) count_crowd(bounds_of(district), pieces);
  if (sight == occluded) atomicAdd(state.totals.counts.occluded_pieces, pieces);
  return sight == seen;
}

bool has_voxel(VoxelBlock block, ivec3 voxel) {
  uint bit = voxel_bit(block, voxel);
  return bit != no_index && ((voxel_words[bit / 32u] >> (bit % 32u)) & 1u) != 0u;
}

// The cell-to-cell test; HiddenSpace::hides is its twin on the CPU.
bool hidden_from_cell(Bounds box) {
  vec3 center = box.center * frame.voxels_per_m + frame.camera_in_voxel.xyz;
  vec3 half_size = aligned_half_size(box) * frame.voxels_per_m;
  vec3 span = floor(center + half_size) - floor(center - half_size) + 1.0;
  if (!(span.x * span.y * span.z <= max_tested_voxels)) return false;
  ivec3 first = frame.camera_voxel.xyz + ivec3(floor(center - half_size));
  ivec3 size = ivec3(span);
  for (int i = 0; i < size.x * size.y * size.z; ++i) {
    ivec3 voxel = first + ivec3(i % size.x, i / (size.x * size.z), i / size.x % size.z);
    if (!has_voxel(frame.covered, voxel)) return false;
    for (uint eye = 0u; eye < frame.seen_count; ++eye) {
      if (has_voxel(frame.seen[eye], voxel)) return false;
    }
  }
  return true;
}

// Opaque and cutout pieces go from front to back in four steps an octave, which is all that early depth tests need.
// Blended ones go from back to front with 18 bits an octave.
uint sort_key(uint material_class, vec3 center) {
  vec4 eye = view.eyes[0].position;
  float depth_m = eye.w == 0.0 ? -dot(center, eye.xyz) : length(center);
  uint depth = (floatBitsToUint(clamp(depth_m + 0.25, 0.25, 16383.0)) - floatBitsToUint(0.25)) >> 5;
  uint depth_mask = (1u << key_class_shift) - 1u;
  depth = material_class == class_blended ? depth_mask - depth : depth >> top_digit_shift << top_digit_shift;
  return material_class << key_class_shift | depth;
}

// Whether the picture has the instance at all, wherever the eyes look.
bool is_drawn(Instance instance, float radius_m, float distance_m) {
  if (has_any(instance, instance_occluder_only)) return false;
  if ((materials[instance.material].flags & material_resident) == 0u) return false;
  // Nothing is the last level of a piece that is under half the tolerance across.
  return has_any(instance, instance_no_lod) || !accepts(4.0 * radius_m, distance_m - radius_m);
}

// An instance's sort key, or no_index if it is not for this list.
uint judge(Instance instance) {
  if (has_any(instance, instance_hidden)) return no_index;
  Mesh mesh = meshes[instance.mesh];
  Bounds box = bounds_of(place(instance), mesh.center, mesh.half_size);
  float radius_m = length(aligned_half_size(box));
  float distance_m = length(box.center);
  bool drawn = is_drawn(instance, radius_m, distance_m);
  bool marked = has_any(instance, instance_occluder);
  bool automatic = drawn && class_of(instance) == class_opaque && radius_m >= view.automatic_occluder_size * distance_m;
  if (!drawn && !marked) return no_index;

  uint sight = best_sight_of(box);
  if (sight == occluded) atomicAdd(state.totals.counts.occluded_pieces, 1u);
  if (sight != seen) return no_index;
  if (frame.seen_count > 0u && has_any(instance, instance_unbaked) && hidden_from_cell(box)) return no_index;
  if (list_has(list_of_occluders)) return marked || automatic ? sort_key(class_opaque, box.center) : no_index;

  if (marked) atomicAdd(state.totals.counts.marked_occluders, 1u);
  if (automatic) atomicAdd(state.totals.counts.automatic_occluders, 1u);
  return drawn ? sort_key(class_of(instance), box.center) : no_index;
}

uint count_members(uvec2 members) { return uint(bitCount(members.x) + bitCount(members.y)); }

uint nth_set_bit(uvec2 bits, uint nth) {
  uint place = 0u;
  for (uint width = 32u; width > 0u; width /= 2u) {
    uint word = place < 32u ? bits.x >> place : bits.y >> (place - 32u);
    uint below = uint(bitCount(word << (32u - width)));
    if (nth >= below) {
      nth -= below;
      place += width;
    }
  }
  return place;
}

shared uvec2 district_members[lanes];
shared uint district_first_instance[lanes];

void main() {
  begin_histogram();
  uvec2 share = share_of(view.candidate_count);
  uvec2 span = uvec2(share.x < share.y ? candidates[share.x].members_before : 0u);

  for (uint batch = share.x; batch < share.y; batch += lanes) {
    uvec2 members = uvec2(0u);
    if (batch + lane < share.y) {
      Candidate candidate = candidates[batch + lane];
      District district = districts[candidate.district];
      if (is_shown(district, count_members(candidate.members))) members = candidate.members;
      district_first_instance[lane] = district.first_instance;
    }
    district_members[lane] = members;
    uint jobs = pool_jobs(count_members(members));

    for (uint first_job = 0u; first_job < jobs; first_job += lanes) {
      uvec2 item = uvec2(no_index);
      if (first_job + lane < jobs) {
        uint nth;
        uint owner = owner_of(first_job + lane, nth);
        item.y = district_first_instance[owner] + nth_set_bit(district_members[owner], nth);
        item.x = judge(instances[item.y]);
      }
      uint kept;
      uint kept_before = sum_before(item.x != no_index ? 1u : 0u, kept);
      if (item.x != no_index) {
        items[span.y + kept_before] = item;
        count_key(item.x);
      }
      span.y += kept;
    }
  }
  end_histogram(span);
}
