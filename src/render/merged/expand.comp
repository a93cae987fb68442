// Writes the vertices and the indices that the merged buffers lack, and each class's draw.
#version 450

#include "render/merged/merged.glsl"

uint hash_of(Instance instance) {
  uint hash = mix_in(mix_in(0u, instance.block_xz), instance.block_y_and_flags);
  for (int i = 0; i < 3; ++i) {
    uvec4 row = floatBitsToUint(vec4(instance.x_axis[i], instance.y_axis[i], instance.z_axis[i], instance.offset[i]));
    hash = mix_in(mix_in(mix_in(mix_in(hash, row.x), row.y), row.z), row.w);
  }
  return hash;
}

uint claim_entry(VisibleCluster item, uint epoch) {
  uint entry = first_probe(item);
  while (atomicExchange(table[entry].epoch, epoch) == epoch) entry = next_probe(entry);
  return entry;
}

void write_vertex(VisibleCluster item, uint first_vertex, uint nth) {
  Instance instance = instances[instance_of_tag(item.tag)];
  Cluster cluster = clusters[item.cluster];
  uint source = pages[cluster.page].first_vertex + cluster.first_vertex + nth;
  vec3 position = pool_position(source);
  VertexAttributes attributes = pool_attributes[source];

  // A billboard's vertices stay in the mesh's space, for the vertex shader to turn.
  if (!has_any(instance, instance_billboard)) {
    mat3 axes = mat3(instance.x_axis, instance.y_axis, instance.z_axis);
    position = axes * position + (vec3(block_of(instance) - frame.merged_block.xyz) * block_size_m + instance.offset);
    vec3 normal = decode_normal(attributes.frame);
    vec4 tangent = decode_tangent(attributes.frame, normal);
    transform_frame(axes, normal, tangent);
    attributes.frame = encode_frame(normal, tangent);
  }
  uint target = first_vertex + nth;
  for (uint i = 0u; i < 3u; ++i) merged_positions[3u * target + i] = position[i];
  merged_attributes[target] = attributes;
  merged_tags[target] = item.tag;
}

void write_triangle(VisibleCluster item, uint first_vertex, uint nth) {
  Cluster cluster = clusters[item.cluster];
  uint source = first_index_of(cluster, pages[cluster.page], instances[instance_of_tag(item.tag)], item.tag) + 3u * nth;
  for (uint i = 0u; i < 3u; ++i) {
    merged_indices[overflow_index_count + 3u * (item.triangles_before + nth) + i] =
        first_vertex + cluster_vertex(cluster, source + i);
  }
}

void write_draws(uint count) {
  uint merged_triangles = size_of_first(count).x;
  for (uint material_class = 0u; material_class < class_count; ++material_class) {
    uvec4 first = state.totals.tally_before[material_class];
    uvec4 end = first + state.totals.tally[material_class];
    uvec2 indices = 3u * min(uvec2(first.z, end.z), merged_triangles);
    commands[view.first_command[material_class]] =
        DrawCommand(indices.y - indices.x, 1u, overflow_index_count + indices.x, 0u, 0u);
    commands[view.first_command[material_class] + 1u] =
        overflow_command(max(first.x, count), min(end.x, listed_count()));
  }
  state.totals.counts.overflow_clusters = listed_count() - count;
}

// Gives the cluster at place `i` its vertices. Returns how many of its vertices and triangles must be written.
uvec2 settle(uint i, MergedUse before, MergedUse after) {
  VisibleCluster item = visible[i];
  MergedPlace found = places[i];
  uint instance_hash = hash_of(instances[instance_of_tag(item.tag)]);

  bool restarts = after.epoch != before.epoch;
  bool is_new = restarts || found.entry == no_index;
  if (is_new) {
    found.first_vertex = restarts ? item.vertices_before : before.vertices + found.first_vertex;
    found.entry = claim_entry(item, after.epoch);
    table[found.entry].tag = item.tag;
    table[found.entry].cluster = item.cluster;
    table[found.entry].first_vertex = found.first_vertex;
  }
  bool needs_vertices = is_new || table[found.entry].instance_hash != instance_hash;
  if (needs_vertices) table[found.entry].instance_hash = instance_hash;
  bool needs_triangles = needs_vertices || found.indexed_in_pass != pass.number - 1u ||
                         found.indexed_vertex != found.first_vertex || found.indexed_triangle != item.triangles_before;
  places[i] = MergedPlace(found.entry, found.first_vertex, pass.number, found.first_vertex, item.triangles_before);

  Cluster cluster = clusters[item.cluster];
  return uvec2(needs_vertices ? vertex_count(cluster) : 0u, needs_triangles ? triangle_count(cluster) : 0u);
}

shared uint batch_first_vertex[expand_batch];
shared uint batch_vertex_jobs[expand_batch];

void main() {
  uint count = merged_count();
  MergedUse before = uses[pass.number % 2u];
  MergedUse after = {before.epoch, before.vertices + before.missing_vertices, before.entries + before.missing_entries,
                     0u, 0u};
  if (pass.must_restart != 0u || after.vertices > pass.vertex_capacity || after.entries > pass.table_size / 2u) {
    after = MergedUse(before.epoch + 1u, size_of_first(count).y, count, 0u, 0u);
  }
  if (gl_GlobalInvocationID.x == 0u) {
    uses[1u - pass.number % 2u] = after;
    write_draws(count);
  }

  uvec2 written = uvec2(0u);
  for (uint first = gl_WorkGroupID.x * expand_batch; first < count; first += gl_NumWorkGroups.x * expand_batch) {
    uvec2 needed = uvec2(0u);
    if (lane < expand_batch && first + lane < count) {
      needed = settle(first + lane, before, after);
      batch_first_vertex[lane] = places[first + lane].first_vertex;
      batch_vertex_jobs[lane] = needed.x;
    }
    written += needed;
    uint jobs = pool_jobs(needed.x + needed.y);
    for (uint job = lane; job < jobs; job += lanes) {
      uint nth;
      uint owner = owner_of(job, nth);
      if (nth < batch_vertex_jobs[owner]) {
        write_vertex(visible[first + owner], batch_first_vertex[owner], nth);
      } else {
        write_triangle(visible[first + owner], batch_first_vertex[owner], nth - batch_vertex_jobs[owner]);
      }
    }
    barrier();
  }
  if (written.x > 0u) atomicAdd(state.totals.counts.merged_vertices_written, written.x);
  if (written.y > 0u) atomicAdd(state.totals.counts.merged_triangles_written, written.y);
}
