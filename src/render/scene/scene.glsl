// Descriptor set 0, which GpuScene fills, and the ways to read its tables.
#include "render/records.h"

layout(set = 0, binding = 0) uniform FrameBlock { Frame frame; };
layout(set = 0, binding = 1) readonly buffer Instances { Instance instances[]; };
layout(set = 0, binding = 2) readonly buffer Districts { District districts[]; };
layout(set = 0, binding = 3) readonly buffer Meshes { Mesh meshes[]; };
layout(set = 0, binding = 4) readonly buffer Levels { MeshLevel levels[]; };
layout(set = 0, binding = 5) readonly buffer Clusters { Cluster clusters[]; };
layout(set = 0, binding = 6) readonly buffer Groups { ClusterGroup groups[]; };
layout(set = 0, binding = 7) readonly buffer Materials { Material materials[]; };
layout(set = 0, binding = 8) readonly buffer TextureUses { TextureUse texture_uses[]; };
layout(set = 0, binding = 9) readonly buffer VoxelWords { uint voxel_words[]; };
layout(set = 0, binding = 10) readonly buffer Pages { Page pages[]; };
layout(set = 0, binding = 11) readonly buffer Positions { float pool_positions[]; };
layout(set = 0, binding = 12) readonly buffer Attributes { VertexAttributes pool_attributes[]; };
layout(set = 0, binding = 13) readonly buffer Indices { uint pool_index_pairs[]; };

bool has_any(Instance instance, uint flags) { return (instance.block_y_and_flags & flags) != 0u; }
uint class_of(Instance instance) { return instance.block_y_and_flags & instance_class_mask; }

uint triangle_count(Cluster cluster) { return cluster.counts & 0xffffu; }
uint vertex_count(Cluster cluster) { return cluster.counts >> 16; }

// `precise` keeps the large terms from meeting the small ones before they have cancelled.
vec3 to_relative(ivec3 block, vec3 offset) {
  precise vec3 place = (vec3(block - frame.camera_block) * block_size_m - frame.camera_offset) + offset;
  return place;
}

ivec3 block_of(Instance instance) { return unpack_block(instance.block_xz, instance.block_y_and_flags); }

// An instance's transform into relative space.
struct Placed {
  mat3 axes;
  vec3 origin;
};

Placed place(Instance instance) {
  Placed placed = {mat3(instance.x_axis, instance.y_axis, instance.z_axis),
                   to_relative(block_of(instance), instance.offset)};
  if (has_any(instance, instance_billboard)) {
    // Its +Z faces the camera. The small terms decide where that leaves a choice.
    vec3 facing = normalize(vec3(0.0, 0.0, 1e-6) - placed.origin);
    vec3 right = normalize(vec3(facing.z + 1e-6, 0.0, -facing.x));
    float mirror = has_any(instance, instance_mirrored) ? -1.0 : 1.0;
    placed.axes = mat3(right * length(instance.x_axis) * mirror, cross(facing, right) * length(instance.y_axis),
                       facing * length(instance.z_axis));
  }
  return placed;
}

// Where a cluster's indices start, wound so that the tag's side of the surface is the front.
uint first_index_of(Cluster cluster, Page page, Instance instance, uint tag) {
  bool reversed = is_back_side(tag) != has_any(instance, instance_mirrored);
  return page.first_index + 3u * (cluster.first_triangle + (reversed ? page.triangle_count : 0u));
}

// A corner's vertex, counted from the cluster's first. It is clamped, so that no pack can reach beyond that cluster.
uint cluster_vertex(Cluster cluster, uint index) {
  uint in_page = (pool_index_pairs[index >> 1] >> ((index & 1u) * 16u)) & 0xffffu;
  return min(in_page - cluster.first_vertex, vertex_count(cluster) - 1u);
}

vec3 pool_position(uint vertex) {
  return vec3(pool_positions[3u * vertex], pool_positions[3u * vertex + 1u], pool_positions[3u * vertex + 2u]);
}

// Takes a normal and a tangent from a mesh's space through `axes`, which may stretch, shear and mirror.
void transform_frame(mat3 axes, inout vec3 normal, inout vec4 tangent) {
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  float mirror = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  normal = normalize(cofactors * normal) * mirror;
  tangent = vec4(normalize(axes * tangent.xyz), tangent.w * mirror);
}
