#pragma once

#include "bake/level.hpp"

namespace sightline::bake::lod {

/// Whether a proxy may stand in for the piece. All pieces of a district give the same answer.
bool proxy_may_replace(const Piece& piece, const Scene& scene);

/// Pieces of different classes share no district: large ones would loosen its bounds, and tiny ones need their proxy
/// sooner. 0 for the usual sizes.
int size_class(const Piece& piece);

/// Gives the pieces their ids, in spatial order, and makes the level's districts and bounds.
void sort_into_districts(std::span<const Piece> pieces, const Scene& scene, Level& level);

}  // namespace sightline::bake::lod
