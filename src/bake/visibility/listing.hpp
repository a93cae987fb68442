// From the targets that cells see to the pieces that their sets list. This is the one place where tiles meet.
#pragma once

#include "bake/visibility/neighborhood.hpp"

namespace sightline::bake::visibility {

/// Adds the hedge to each set, and applies the settings that widen or narrow it. All tiles must be baked.
pack::TileContents list_tile(const Setup& setup, const Tiles& tiles, const Tile& tile);

}  // namespace sightline::bake::visibility
