// What both compute shaders bind. Pictures are read four pixels at a time.
#include "records.h"

layout(local_size_x = group_tiles, local_size_y = group_tiles) in;
layout(push_constant) uniform Constants { CountConstants constants; };

layout(set = 0, binding = 0) buffer Colors { uvec4 colors[]; };
layout(set = 0, binding = 1) readonly buffer Scratch { uvec4 scratch[]; };  // Depths, or a bit field.
layout(set = 0, binding = 2) buffer Tallies { Tally tallies[]; };
layout(set = 0, binding = 3) writeonly buffer Farthest { uint farthest[]; };

const uint quads_per_tile = tile_pixels * tile_pixels / 4u;

ivec2 own_tile() { return constants.first_tile + ivec2(gl_GlobalInvocationID.xy); }

// The first of the four pixels.
uvec2 pixel_of(uint quad) {
  return uvec2(own_tile()) * tile_pixels + uvec2(4u * quad % tile_pixels, 4u * quad / tile_pixels);
}

uint index_of(uint quad) { return (pixel_of(quad).y * constants.face_pixels + pixel_of(quad).x) / 4u; }
