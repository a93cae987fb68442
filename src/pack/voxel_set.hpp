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
};

}  // namespace sightline::pack
