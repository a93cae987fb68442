// The rows of the world's tables, which the GPU reads as they are. Compiles as C++ and as GLSL.
#ifndef SIGHTLINE_WORLD_RECORDS_H
#define SIGHTLINE_WORLD_RECORDS_H

#include "base/shared.h"

SHARED_BEGIN

// A place is a whole number of these on each axis (16 bits, signed), plus a small offset. Subtracting the
// camera's place in the same form keeps micrometres 2,000 km from the origin, with no doubles on the GPU.
SHARED_CONSTANT float block_size_m = 64.0f;

SHARED_FUNCTION ivec3 unpack_block(uint xz, uint y) { return ivec3(int(xz << 16) >> 16, int(y) >> 16, int(xz) >> 16); }

SHARED_CONSTANT uint class_opaque = 0u;
SHARED_CONSTANT uint class_cutout = 1u;
SHARED_CONSTANT uint class_blended = 2u;
SHARED_CONSTANT uint class_count = 3u;

SHARED_CONSTANT uint instance_class_mask = 3u;
SHARED_CONSTANT uint instance_double_sided = 1u << 2;
SHARED_CONSTANT uint instance_mirrored = 1u << 3;
SHARED_CONSTANT uint instance_hidden = 1u << 4;
SHARED_CONSTANT uint instance_no_lod = 1u << 5;
SHARED_CONSTANT uint instance_billboard = 1u << 6;
SHARED_CONSTANT uint instance_occluder = 1u << 7;
SHARED_CONSTANT uint instance_occluder_only = 1u << 8;
SHARED_CONSTANT uint instance_hides_in_sets = 1u << 9;
SHARED_CONSTANT uint instance_proxy = 1u << 10;
// Baked sets know nothing of it. It is always a candidate, and is tested against the cell-to-cell data.
SHARED_CONSTANT uint instance_unbaked = 1u << 11;
// Its material is not the one that its proxy was made from.
SHARED_CONSTANT uint instance_restyled = 1u << 12;
// Its material has changed so that it may hide less than it did in the bake.
SHARED_CONSTANT uint instance_thinned = 1u << 13;
// The host has turned its LOD off, which rules out its proxy too.
SHARED_CONSTANT uint instance_lod_forced = 1u << 14;
SHARED_CONSTANT uint instance_removed = 1u << 15;

struct Instance {
  vec3 x_axis;
  uint mesh;
  vec3 y_axis;
  uint material;
  vec3 z_axis;
  uint block_xz;
  vec3 offset;
  uint block_y_and_flags;  // The flags are the low half.
};

// See District in pack/scene.fbs.
struct District {
  vec3 center_offset;
  uint block_xz;
  vec3 half_size;
  uint block_y;
  uint first_instance;
  uint parent;
  float error_m;
  uint padding;
};

// Some instances of one district that may be visible.
struct Candidate {
  uvec2 members;  // One bit an instance.
  uint district;
  uint members_before;  // In all earlier candidates of the list.
};

struct Mesh {
  vec3 center;
  uint first_level;
  vec3 half_size;
  uint level_count;
  vec4 lod_bounds;  // A sphere that holds those of all its cluster groups.
  vec2 uv1_offset;
  vec2 uv1_scale;
};

// The two errors tell at which distances any of a level's clusters can be chosen.
struct MeshLevel {
  uint first_cluster;
  uint cluster_count;
  float least_error;
  float greatest_replacement_error;
};

// See Cluster in pack/geometry.fbs.
struct Cluster {
  vec4 bounds;
  uint cone;  // Four signed bytes: the axis, then the cutoff.
  uint group;
  uint finer_group;
  uint page;
  uint first_triangle;
  uint first_vertex;
  uint counts;  // Triangles in the low half, vertices in the high.
  uint level;
};

struct ClusterGroup {
  float x;
  float y;
  float z;
  float radius;
  float error;
};

SHARED_CONSTANT uint material_unlit = 1u;
SHARED_CONSTANT uint material_double_sided = 2u;
// Set by the renderer once the textures are there. Until then nothing of this material is drawn.
SHARED_CONSTANT uint material_resident = 4u;

SHARED_CONSTANT uint base_color_texture = 0u;
SHARED_CONSTANT uint metallic_roughness_texture = 1u;
SHARED_CONSTANT uint normal_texture = 2u;
SHARED_CONSTANT uint occlusion_texture = 3u;
SHARED_CONSTANT uint emissive_texture = 4u;

struct Material {
  vec4 base_color;
  vec3 emissive;
  float alpha_cutoff;
  float metallic;
  float roughness;
  float normal_scale;
  float occlusion_strength;
  uint textures[5];  // Rows of the TextureUse table, or no_index.
  uint flags;
  uint material_class;
  uint padding;
};

struct TextureUse {
  vec2 u_axis;
  vec2 v_axis;
  vec2 offset;
  uint second_uv_set;
  uint slot;  // Set by the renderer: the array's descriptor in the high half, the layer in the low.
};

// Where a pack::VoxelSet's bits are.
struct VoxelBlock {
  ivec3 first;
  uint first_word;
  ivec3 size;
  uint padding;
};

// A box that touches more voxels than this counts as visible without a look at them.
SHARED_CONSTANT float max_tested_voxels = 512.0f;

// The number of a voxel's bit, counted from word 0; no_index outside the block.
SHARED_FUNCTION uint voxel_bit(VoxelBlock block, ivec3 voxel) {
  ivec3 local = voxel - block.first;
  if (any(greaterThanEqual(uvec3(local), uvec3(block.size)))) return no_index;
  return block.first_word * 32u + uint((local.y * block.size.z + local.z) * block.size.x + local.x);
}

SHARED_END

#endif
