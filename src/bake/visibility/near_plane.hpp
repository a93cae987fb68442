#pragma once

#include "bake/visibility/setup.hpp"

namespace sightline::bake::visibility {

/// An eye whose near plane cuts into a wall sees what is behind the wall. This takes the voxels where that can happen
/// out of the reach, which may leave a block without any.
std::vector<EyeCell> clear_near_plane(const Setup& setup, std::span<const EyeCell> blocks, Probe& probe);

}  // namespace sightline::bake::visibility
