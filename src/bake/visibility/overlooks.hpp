#pragma once

#include "bake/visibility/setup.hpp"
#include "bake/visibility/view_cell.hpp"

namespace sightline::bake::visibility {

/// Whether the level is so large that eyes which look out over all of it are better left without a set.
bool clears_overlooks(const Setup& setup);

/// Takes out of the reach the top layers of voxels from which the horizon is open, as on a crate among roofless walls.
/// Their sets would cull little, cost the most to find and to store, swell those of the cells below them, and make
/// their tile depend on every piece in the level.
void clear_overlooks(const Setup& setup, ReachMap& reach, Probe& probe, Random& random);

}  // namespace sightline::bake::visibility
