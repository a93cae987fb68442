// What the renderer's passes hand to their shaders and to each other. Compiles as C++ and as GLSL.
//
// Shaders work in relative space: the world's axes, with the origin at the camera (between the eyes).
#ifndef SIGHTLINE_RENDER_RECORDS_H
#define SIGHTLINE_RENDER_RECORDS_H

#include "pack/vertex.h"
#include "world/records.h"

SHARED_BEGIN

// Every compute shader has this many lanes, and none relies on subgroups.
SHARED_CONSTANT uint lanes = 64u;
SHARED_CONSTANT uint max_views = 2u;

struct Eye {
  mat4 clip_from_relative;
  vec4 planes[6];    // They face inwards.
  vec4 position;     // In an orthographic view w is 0, and xyz is the direction towards the eye.
  vec4 margin_clip;  // A step of the occlusion margin towards the eye, in clip space.
};

// The same for every pass of a frame. It also fits std140.
struct Frame {
  ivec3 camera_block;
  float exposure;
  vec3 camera_offset;
  float overlay_power;
  vec3 to_sun;
  uint seen_count;  // 0 when there is no cell-to-cell data.
  vec3 sun_color;
  float voxels_per_m;
  vec3 sky_color;
  uint width;
  vec3 ground_color;
  uint height;
  ivec4 merged_block;  // The origin of the merged vertices.
  ivec4 camera_voxel;
  vec4 camera_in_voxel;
  VoxelBlock covered;
  VoxelBlock seen[max_views];
};

SHARED_CONSTANT uint list_culls = 1u;
SHARED_CONSTANT uint list_of_occluders = 2u;
SHARED_CONSTANT uint list_writes_commands = 4u;
SHARED_CONSTANT uint list_clears_unused_commands = 8u;

// What one draw list is made for. It also fits std140.
struct ListView {
  Eye eyes[max_views];
  uvec4 first_command;     // By class.
  uvec4 command_capacity;  // By class. One more command follows, for the overflow.
  uint eye_count;
  uint flags;
  float tolerance_m;  // The error that is accepted at a distance d is tolerance_m + d * tolerance_per_m.
  float tolerance_per_m;
  uint candidate_count;
  uint item_capacity;  // Of each half of the sort's buffer.
  uint cluster_capacity;
  float automatic_occluder_size;  // The least radius over distance.
  uvec2 pyramid_rows;             // The first and the end of the rows of pixels that occluders were drawn in.
  uvec2 padding;
};

// Where a geometry page is in the pool. A second copy of its indices follows the first, wound the other way.
struct Page {
  uint first_vertex;
  uint first_index;  // 0 while it is not resident.
  uint triangle_count;
};

// A tag tells a vertex shader what it is drawing: an instance, a level of detail, and which side of the surface.
// It travels as the instance index, of which a multiview pass need only allow 27 bits.
SHARED_FUNCTION uint make_tag(uint instance, uint level, bool back) {
  return instance << 4 | min(level, 7u) << 1 | (back ? 1u : 0u);
}
SHARED_FUNCTION uint instance_of_tag(uint tag) { return tag >> 4; }
SHARED_FUNCTION uint level_of_tag(uint tag) { return (tag >> 1) & 7u; }
SHARED_FUNCTION bool is_back_side(uint tag) { return (tag & 1u) != 0u; }

// An instance index with this bit is no tag, but a place in the list of visible clusters. Such an overflow draw has
// an instance for each cluster, which fetches its own vertices. That is slow, but it needs no room.
SHARED_CONSTANT uint overflow_bit = 1u << 26;
SHARED_CONSTANT uint overflow_index_count = 3u * max_cluster_triangles;

// The list holds blended clusters first, then cutout and opaque ones: if the merged buffers overflow, the classes
// that are usually small still need no extra draw.
struct VisibleCluster {
  uint tag;
  uint cluster;
  uint triangles_before;
  uint vertices_before;
};

// VkDrawIndexedIndirectCommand.
struct DrawCommand {
  uint index_count;
  uint instance_count;
  uint first_index;
  uint vertex_offset;
  uint first_instance;
};

SHARED_FUNCTION DrawCommand overflow_command(uint first_cluster, uint end_cluster) {
  DrawCommand command = {overflow_index_count, max(end_cluster, first_cluster) - first_cluster, 0u, 0u,
                         overflow_bit | first_cluster};
  return command;
}

SHARED_CONSTANT uint crowd_strips = 32u;
SHARED_CONSTANT uint crowd_unit = 32u;

// What the passes add up as they go. It is cleared each frame.
struct ListCounts {
  // The pieces in view, hidden or not, for each horizontal strip of the screen. One piece counts as crowd_unit.
  uint crowd[crowd_strips];
  uint marked_occluders;
  uint automatic_occluders;
  uint occluded_pieces;
  uint overflow_clusters;
  uint merged_vertices_written;
  uint merged_triangles_written;
  uvec2 padding;
};

// The part of a list that the CPU reads back. A tally counts clusters (x), runs of clusters that one sub-draw can
// take (y), triangles (z) and vertices (w).
struct ListTotals {
  uvec4 tally_before[class_count];
  uvec4 tally[class_count];
  uvec4 first_sorted;   // By class; w is the number of sorted instances.
  uvec4 command_count;  // By class.
  ListCounts counts;
};

// The opaque class is the last in the list.
#define WHOLE_TALLY(totals) ((totals).tally_before[0] + (totals).tally[0])

// No pass has more workgroups than these, so each can add up the counts of those before it by itself.
SHARED_CONSTANT uint max_sort_groups = 128u;
SHARED_CONSTANT uint max_cluster_groups = 256u;

// A sort key has 24 bits: the class, then the depth. They are sorted a byte at a time.
SHARED_CONSTANT uint key_class_shift = 22u;
SHARED_CONSTANT uint top_digit_shift = 16u;

struct ListState {
  ListTotals totals;
  uvec4 group_tallies[class_count * max_cluster_groups];
  uvec4 histograms[max_sort_groups * lanes];  // 256 counts for each workgroup.
  uvec2 spans[max_sort_groups];               // The first and the end of each workgroup's items.
};

// The occluders' depth is reduced in tiles of 64 x 64 pixels. A tile has 8 x 8, 4 x 4, 2 x 2 and 1 texels, each
// with the farthest depth under it.
SHARED_CONSTANT uint pyramid_levels = 4u;
SHARED_CONSTANT uint pyramid_tile_pixels = 64u;
SHARED_CONSTANT uint pyramid_tile_texels = 85u;

SHARED_FUNCTION uvec2 pyramid_tiles(uvec2 pixels) { return (pixels + pyramid_tile_pixels - 1u) / pyramid_tile_pixels; }

SHARED_FUNCTION uint pyramid_index(uvec2 tiles, uint eye, uint level, uvec2 texel) {
  uint side = 8u >> level;
  uvec2 tile = texel >> (3u - level);
  uvec2 local = texel & (side - 1u);
  uint coarser_texels = (side * side - 1u) / 3u;
  return ((eye * tiles.y + tile.y) * tiles.x + tile.x) * pyramid_tile_texels + coarser_texels + local.y * side +
         local.x;
}

// An odd factor maps 24-bit numbers one to one, and spreads neighbours apart.
SHARED_FUNCTION uint color_of_id(uint id) { return ((id + 1u) * 0x9e3779u) & 0xffffffu; }

SHARED_END

#endif
