// The voxels that cell-to-cell visibility is recorded for: the open space around the eyes, from floor to ceiling.
#pragma once

#include "bake/eye_space/eye_space.hpp"
#include "bake/visibility/grid.hpp"

namespace sightline::bake::visibility {

struct TargetVoxels {
  int side_blocks = 1;  ///< A power of two.
  float size_m = 0;
  /// Empty when the eye space is too large for it. None of its voxels lies on the block's outside.
  pack::VoxelSet covered;
};

TargetVoxels find_target_voxels(std::span<const EyeCell> blocks, float block_size_m, const Tracer& tracer);

}  // namespace sightline::bake::visibility
