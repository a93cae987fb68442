// Chooses how large the cells of a tile are, and where it has none.
#pragma once

#include "bake/visibility/setup.hpp"
#include "bake/visibility/view_cell.hpp"

namespace sightline::bake::visibility {

/// Takes a quick look from each part of the tile. Where most of what is seen is far away, a step changes little and
/// cells are larger. Where it is also very much, little is hidden, and the blocks are in no cell.
std::vector<ViewCell> lay_out_cells(const Setup& setup, std::span<const ivec3> blocks, const ReachMap& reach,
                                    Probe& probe, Random& random);

}  // namespace sightline::bake::visibility
