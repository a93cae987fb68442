// A set of the cubic voxels that cell-to-cell visibility is recorded for. The grid is anchored at the pack's origin.
#pragma once

#include <vector>

#include "base/math.hpp"

namespace sightline::pack {

/// One bit for each voxel of a block: bit `(y * size.z + z) * size.x + x`, counted from `min`.
struct VoxelSet {
  ivec3 min{0};
  ivec3 size{0};
  std::vector<uint32_t> bits;

  /// Makes it an empty set over another block.
  void reset(const ivec3& new_min, const ivec3& new_size) {
    min = new_min;
    size = new_size;
    bits.assign(divide_up(volume(), 32), 0);
  }

  uint32_t volume() const { return uint32_t(size.x) * uint32_t(size.y) * uint32_t(size.z); }
  bool in_block(const ivec3& voxel) const { return all(lessThan(uvec3(voxel) - uvec3(min), uvec3(size))); }
  uint32_t bit_of(const ivec3& voxel) const {
    const ivec3 at = voxel - min;
    return (at.y * size.z + at.z) * size.x + at.x;
  }
  ivec3 voxel_of(uint32_t bit) const {
    const uint32_t row = bit / size.x;
    return min + ivec3(bit % size.x, row / size.z, row % size.z);
  }

  bool test(uint32_t bit) const { return (bits[bit / 32] >> (bit % 32) & 1) != 0; }
  void set(uint32_t bit) { bits[bit / 32] |= 1U << (bit % 32); }
  void clear(uint32_t bit) { bits[bit / 32] &= ~(1U << (bit % 32)); }
  bool contains(const ivec3& voxel) const { return in_block(voxel) && test(bit_of(voxel)); }
};

}  // namespace sightline::pack
