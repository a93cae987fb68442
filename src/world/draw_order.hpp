// Visible sets for hosts that draw by themselves. Order and directions follow from the cell's and the pieces'
// bounds, so a pack does not store them.
#pragma once

#include "world/open_pack.hpp"

namespace sightline::world {

/// Replaces `list` with the pack's pieces that may be visible, ordered for eyes within `eyes`.
void list_in_draw_order(const Instances& instances, const OpenPack& pack, const WorldBox& eyes,
                        std::vector<VisiblePiece>& list);

}  // namespace sightline::world
