#pragma once

#include "bake/visibility/tile.hpp"
#include "bake/visibility/view_cell.hpp"

namespace sightline::bake::visibility {

/// An eye whose near plane cuts into a wall sees what is behind the wall. This takes the voxels where that can happen
/// out of the reach, which may leave a block without any.
ReachMap clear_near_plane(const Setup& setup, const TileBlocks& blocks, Probe& probe);

}  // namespace sightline::bake::visibility
