// The cells of a baked tile together with those near it in other tiles, and what they all see.
#pragma once

#include <map>

#include "bake/visibility/tile.hpp"
#include "pack/visibility_writer.hpp"

namespace sightline::bake::visibility {

struct Tile {
  TileBlocks blocks;
  std::optional<BakedTile> baked;
  pack::Compressed page;
};

/// By z, then x.
using Tiles = std::map<std::pair<int, int>, Tile>;

inline Tiles::key_type tile_key(const ivec3& block) {
  const ivec2 place = pack::tile_of(block);
  return {place.y, place.x};
}

struct Neighborhood {
  struct Cell {
    const BakedTile* tile = nullptr;
    uint32_t row = 0;  ///< In that tile.
    Box blocks;
    Box reach;
    std::vector<uint32_t> beside;  ///< The cells with a block next to one of this cell's, and this cell.
    std::vector<uint32_t> joined;  ///< Those of them that no wall parts from it.
    /// For the tile's own cells: the targets within a few metres, seen or not, as positions in `targets.numbers`.
    std::vector<uint32_t> near;
  };

  /// All tiles must be baked.
  Neighborhood(const Setup& setup, const Tiles& tiles, const Tile& tile);

  std::vector<Cell> cells;  ///< The tile's own come first, in their order.
  pack::SetRows targets;    ///< One row a cell, and a last one of all that is near.
};

}  // namespace sightline::bake::visibility
