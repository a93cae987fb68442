// Chooses and culls the clusters of the sorted pieces, and lists them in the same order. Row y of the dispatch takes
// one class. It runs twice: to count, and then to write behind what the earlier workgroups counted. Both runs use
// one pipeline, so they cannot round differently and disagree.
#version 450

#include "render/cull/tests.glsl"

layout(push_constant) uniform Pass { uint writes; };

// No vector gets longer than this many times over. It is exact unless the axes are sheared.
float greatest_stretch(mat3 axes) {
  mat3 products = transpose(axes) * axes;
  vec3 sums = abs(products[0]) + abs(products[1]) + abs(products[2]);
  return sqrt(max(sums.x, max(sums.y, sums.z)));
}

bool takes_lod(Instance instance) { return !has_any(instance, instance_no_lod) && !is_marked_occluder(instance); }

// Cutouts are drawn with no face culling, since foliage would otherwise pay for every vertex twice.
uint side_count(Instance instance) {
  bool twice = has_any(instance, instance_double_sided) && class_of(instance) != class_cutout;
  return twice || is_marked_occluder(instance) ? 2u : 1u;
}

// The first cluster and the count of the levels that any part of the instance can be drawn at.
uvec2 clusters_to_try(Instance instance) {
  Mesh mesh = meshes[instance.mesh];
  MeshLevel finest = levels[mesh.first_level];
  if (!takes_lod(instance)) return uvec2(finest.first_cluster, finest.cluster_count);

  Placed placed = place(instance);
  float stretch = greatest_stretch(placed.axes);
  float distance_m = length(placed.axes * mesh.lod_bounds.xyz + placed.origin);
  float reach_m = mesh.lod_bounds.w * stretch + distance_m * 1e-3;
  uint first = no_index;
  uint end = 0u;
  for (uint i = 0u; i < mesh.level_count; ++i) {
    MeshLevel level = levels[mesh.first_level + i];
    if (!accepts(level.least_error * stretch * 0.999, distance_m + reach_m)) continue;
    if (accepts(level.greatest_replacement_error * stretch * 1.001, distance_m - reach_m)) continue;
    first = min(first, level.first_cluster);
    end = level.first_cluster + level.cluster_count;
  }
  return uvec2(first, end - min(first, end));
}

bool accepts(uint group_row, Placed placed, float stretch) {
  ClusterGroup group = groups[group_row];
  precise float distance_m =
      length(placed.axes * vec3(group.x, group.y, group.z) + placed.origin) - group.radius * stretch;
  return accepts(group.error * stretch, distance_m);
}

bool is_in_cut(Cluster cluster, Placed placed) {
  float stretch = greatest_stretch(placed.axes);
  return (cluster.finer_group == no_index || accepts(cluster.finer_group, placed, stretch)) &&
         (cluster.group == no_index || !accepts(cluster.group, placed, stretch));
}

// In the mesh's own space, where the cone holds however the instance is stretched or mirrored.
bool faces_away(uint eye, Cluster cluster, Placed placed, bool back) {
  vec4 position = view.eyes[eye].position;
  vec3 to_cluster =
      cluster.bounds.xyz * position.w - inverse(placed.axes) * (position.xyz - placed.origin * position.w);
  vec4 cone = unpackSnorm4x8(cluster.cone);
  return cone.w < 1.0 &&
         dot(to_cluster, back ? -cone.xyz : cone.xyz) >= cone.w * length(to_cluster) + cluster.bounds.w * position.w;
}

bool is_seen(Cluster cluster, Instance instance, Placed placed, bool back) {
  bool has_one_side = !has_any(instance, instance_double_sided) || side_count(instance) == 2u;
  Bounds box = bounds_of(placed, cluster.bounds.xyz, vec3(cluster.bounds.w));
  bool shows = !list_has(list_culls);
  for (uint eye = 0u; eye < view.eye_count && !shows; ++eye) {
    shows = !(has_one_side && faces_away(eye, cluster, placed, back)) && sight_of(eye, box, true) == seen;
  }
  return shows;
}

// One side of one cluster. It has no indices if it is not drawn.
struct Choice {
  DrawCommand command;
  uint cluster;
  uint vertex_count;
};

const Choice no_choice = Choice(DrawCommand(0u, 0u, 0u, 0u, no_index), 0u, 0u);

Choice choose(uint id, uvec2 tried, uint nth) {
  Instance instance = instances[id];
  uint row = tried.x + nth % tried.y;
  Cluster cluster = clusters[row];
  Page page = pages[cluster.page];
  Placed placed = place(instance);
  // Of a blended surface the back comes first, so that a closed one looks right.
  bool back = side_count(instance) == 2u && (nth < tried.y) == (class_of(instance) == class_blended);

  if (page.first_index == 0u || (takes_lod(instance) && !is_in_cut(cluster, placed))) return no_choice;
  if (!is_seen(cluster, instance, placed, back)) return no_choice;
  uint tag = make_tag(id, cluster.level, back);
  uint first_index = first_index_of(cluster, page, instance, tag);
  return Choice(DrawCommand(3u * triangle_count(cluster), 1u, first_index, page.first_vertex, tag), row,
                vertex_count(cluster));
}

shared DrawCommand lane_commands[lanes];

// Whether a lane's cluster can join the sub-draw of the lane before.
bool continues_run(uint at) {
  if (at == 0u || at == lanes || lane_commands[at].index_count == 0u) return false;
  DrawCommand before = lane_commands[at - 1u];
  return before.index_count > 0u && before.first_instance == lane_commands[at].first_instance &&
         before.vertex_offset == lane_commands[at].vertex_offset &&
         before.first_index + before.index_count == lane_commands[at].first_index;
}

uint material_class;
uvec4 class_start;  // The tally of all that comes before the class in the list.
uvec4 class_tally;

// Adds up what the first run counted. Returns the tally of all that comes before this workgroup.
uvec4 find_start() {
  uint own = gl_WorkGroupID.y * gl_NumWorkGroups.x;
  uvec4 earlier_classes = uvec4(0u);
  uvec4 earlier_groups = uvec4(0u);
  uvec4 all_groups = uvec4(0u);
  for (uint i = lane; i < own + gl_NumWorkGroups.x; i += lanes) {
    uvec4 tally = state.group_tallies[i];
    if (i < own) earlier_classes += tally;
    if (i >= own) all_groups += tally;
    if (i < own + gl_WorkGroupID.x) earlier_groups += tally;
  }
  uvec4 start;
  sum_before(earlier_classes, class_start);
  sum_before(all_groups, class_tally);
  sum_before(earlier_groups, start);
  return start;
}

void finish_class() {
  uint capacity = view.command_capacity[material_class];
  if (gl_WorkGroupID.x == 0u && lane == 0u) {
    state.totals.tally_before[material_class] = class_start;
    state.totals.tally[material_class] = class_tally;
    state.totals.command_count[material_class] = min(class_tally.y, capacity + 1u);
  }
  if (!list_has(list_clears_unused_commands)) return;
  for (uint i = class_tally.y + gl_GlobalInvocationID.x; i <= capacity; i += gl_NumWorkGroups.x * lanes) {
    commands[view.first_command[material_class] + i] = DrawCommand(0u, 0u, 0u, 0u, 0u);
  }
}

void write_run(uvec4 before) {
  uint run = before.y - class_start.y;
  uint capacity = view.command_capacity[material_class];
  if (run > capacity) return;
  DrawCommand command = lane_commands[lane];
  for (uint next = lane + 1u; continues_run(next); ++next) command.index_count += lane_commands[next].index_count;
  if (run == capacity) {
    command = overflow_command(before.x, min(class_start.x + class_tally.x, view.cluster_capacity));
    atomicAdd(state.totals.counts.overflow_clusters, command.instance_count);
  }
  commands[view.first_command[material_class] + run] = command;
}

shared uint piece_ids[lanes];
shared uvec2 piece_clusters[lanes];

// Takes up to `lanes` sorted pieces, and adds their clusters to `tally`.
void list_clusters(uint first_piece, uint end_piece, inout uvec4 tally) {
  uint count = 0u;
  if (first_piece + lane < end_piece) {
    piece_ids[lane] = items[view.item_capacity + first_piece + lane].y;
    Instance instance = instances[piece_ids[lane]];
    piece_clusters[lane] = clusters_to_try(instance);
    count = piece_clusters[lane].y * side_count(instance);
  }
  uint jobs = pool_jobs(count);

  for (uint first_job = 0u; first_job < jobs; first_job += lanes) {
    Choice choice = no_choice;
    if (first_job + lane < jobs) {
      uint nth;
      uint owner = owner_of(first_job + lane, nth);
      choice = choose(piece_ids[owner], piece_clusters[owner], nth);
    }
    lane_commands[lane] = choice.command;
    barrier();
    bool drawn = choice.command.index_count > 0u;
    bool starts_run = drawn && !continues_run(lane);
    uvec4 added;
    uvec4 before =
        tally + sum_before(uvec4(drawn, starts_run, choice.command.index_count / 3u, choice.vertex_count), added);
    tally += added;

    if (writes != 0u && drawn && before.x < view.cluster_capacity) {
      visible[before.x] = VisibleCluster(choice.command.first_instance, choice.cluster, before.z, before.w);
    }
    if (writes != 0u && starts_run && list_has(list_writes_commands)) write_run(before);
    barrier();
  }
}

void main() {
  material_class = class_count - 1u - gl_WorkGroupID.y;
  uint first_sorted = state.totals.first_sorted[material_class];
  uvec2 share = first_sorted + share_of(state.totals.first_sorted[material_class + 1u] - first_sorted);

  uvec4 tally = writes != 0u ? find_start() : uvec4(0u);
  for (uint first = share.x; first < share.y; first += lanes) list_clusters(first, share.y, tally);

  if (writes != 0u) {
    finish_class();
  } else if (lane == 0u) {
    state.group_tallies[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x] = tally;
  }
}
