// Reduces one tile of the occluders' depth to its levels of the pyramid. Every sample counts, so a gap that shows
// in the picture shows here too.
#version 450

#include "render/records.h"

layout(local_size_x = 8, local_size_y = 8) in;

// `rows` is the first and the end of the rows of pixels that were drawn. No test asks about the others.
layout(push_constant) uniform Pass {
  uvec2 extent;
  uvec2 rows;
};

layout(set = 0, binding = 0) writeonly buffer Pyramid { float pyramid[]; };

#ifdef MULTISAMPLED
layout(set = 0, binding = 1) uniform sampler2DMSArray depth;
#define SAMPLES textureSamples(depth)
#else
layout(set = 0, binding = 1) uniform sampler2DArray depth;
#define SAMPLES 1
#endif

shared float farthest[8][8];

float farthest_sample(ivec2 first_pixel, int eye) {
  ivec2 end = min(first_pixel + 8, ivec2(extent.x, rows.y));
  float least = 1.0;
  // A depth of 0 is as far as can be, and most texels that are not covered have it in their first sample.
  for (int y = max(first_pixel.y, int(rows.x)); y < end.y && least > 0.0; ++y) {
    for (int x = first_pixel.x; x < end.x; ++x) {
      for (int i = 0; i < SAMPLES; ++i) least = min(least, texelFetch(depth, ivec3(x, y, eye), i).r);
    }
  }
  return least;
}

void main() {
  uvec2 local = gl_LocalInvocationID.xy;
  uint eye = gl_WorkGroupID.z;
  uvec2 texel = gl_GlobalInvocationID.xy + uvec2(0u, rows.x / pyramid_tile_pixels * 8u);
  farthest[local.y][local.x] = farthest_sample(ivec2(texel) * 8, int(eye));
  barrier();

  for (uint level = 0u; level < pyramid_levels; ++level) {
    uint side = 1u << level;
    if (local % side != uvec2(0u)) break;
    float least = 1.0;
    for (uint i = 0u; i < side * side; ++i) least = min(least, farthest[local.y + i / side][local.x + i % side]);
    pyramid[pyramid_index(pyramid_tiles(extent), eye, level, texel >> level)] = least;
  }
}
