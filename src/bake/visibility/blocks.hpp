// Here the cubes of the eye space are called blocks. A cell, which has one set, is a block or a group of them.
#pragma once

#include <ranges>

#include "bake/eye_space/eye_space.hpp"
#include "bake/visibility/grid.hpp"
#include "pack/visibility_tile.hpp"

namespace sightline::bake::visibility {

inline Box reach_of(const EyeCell& block, float block_size_m) {
  const WorldBox reach = pack::reach_bounds(block.reach);
  const vec3 corner = block.coordinates;
  return {(corner + vec3(reach.min)) * block_size_m, (corner + vec3(reach.max)) * block_size_m};
}

/// Whether less than a voxel lies between two boxes of reach. A wall between them takes one at least.
inline bool touch(const Box& a, const Box& b, float block_size_m) {
  return a.grown(block_size_m / EyeCell::voxels / 2).overlaps(b);
}

/// The blocks that start at a multiple of `sides`, and are within `sides` of it, have the same group.
/// Groups sort by y, z and x.
inline std::array<int, 3> group_of(const ivec3& block, const ivec3& sides) {
  const ivec3 group = floor(dvec3(block) / dvec3(sides));
  return {group.y, group.z, group.x};
}

/// A number for each of some blocks and for the blocks next to them, which starts as no_index.
struct BlockMap {
  template <std::ranges::range Blocks>
  explicit BlockMap(Blocks&& blocks) {
    GridBox box;
    for (const ivec3& block : blocks) box.add(block);
    if (!box.empty()) grid = {box.min - 1, box.size() + 3};
    numbers.assign(grid.volume(), no_index);
  }

  uint32_t& operator[](const ivec3& block) { return numbers[grid.bit_of(block)]; }

  pack::VoxelSet grid;  ///< Without bits.
  std::vector<uint32_t> numbers;
};

}  // namespace sightline::bake::visibility
