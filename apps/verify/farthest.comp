// Finds the farthest depth of each tile. Depth is reversed and not negative, so its bits order as it does.
#version 450

#include "tiles.glsl"

void main() {
  if (any(greaterThanEqual(own_tile(), constants.end_tile))) return;
  uvec4 least = scratch[index_of(0u)];
  for (uint quad = 1u; quad < quads_per_tile; ++quad) least = min(least, scratch[index_of(quad)]);
  farthest[own_tile().y * constants.end_tile.x + own_tile().x] = min(min(least.x, least.y), min(least.z, least.w));
}
