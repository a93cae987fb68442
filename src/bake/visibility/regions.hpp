// A coarse grid of hashes over the level, by which a cached tile tells whether anything that it looked at has changed.
#pragma once

#include "bake/visibility/target_space.hpp"
#include "bake/visibility/targets.hpp"

namespace sightline::bake::visibility {

class Regions {
 public:
  Regions() = default;
  Regions(const Targets& targets, const TargetVoxels& voxels, std::span<const EyeCell> blocks, float block_size_m);

  float size_m() const { return size_m_; }
  /// Without bits. It holds every target and every eye, so a ray that has left it meets nothing more.
  const pack::VoxelSet& block() const { return block_; }

  /// Stands for all that is in these regions, given as bits of the block.
  Hash hash_of_contents(std::span<const uint32_t> regions) const;

  template <class Visit>
  void for_each_in(const Box& box, Visit&& visit) const {
    const GridBox cubes = cubes_of(box, size_m_);
    for_each_cube({max(cubes.min, block_.min), min(cubes.max, block_.min + block_.size - 1)},
                  [&](const ivec3& cube) { visit(block_.bit_of(cube)); });
  }

 private:
  float size_m_ = 0;
  pack::VoxelSet block_;
  std::vector<uint64_t> sums_;  ///< Of the keys of what overlaps each region.
};

}  // namespace sightline::bake::visibility
