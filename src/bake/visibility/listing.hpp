// From the targets that cells see to the pieces that their sets list. This is the one place where tiles meet.
#pragma once

#include <map>

#include "bake/visibility/tile.hpp"
#include "pack/visibility_writer.hpp"

namespace sightline::bake::visibility {

struct Tile {
  std::vector<EyeCell> blocks;  ///< In order of z, x and y.
  std::optional<BakedTile> baked;
  pack::Compressed page;
};

/// By z, then x.
using Tiles = std::map<std::pair<int, int>, Tile>;

inline Tiles::key_type tile_key(const ivec3& block) {
  const ivec2 place = pack::tile_of(block);
  return {place.y, place.x};
}

/// Applies the settings that widen or narrow sets. All tiles must be baked.
pack::TileContents list_tile(const Setup& setup, const Tiles& tiles, const Tile& tile);

}  // namespace sightline::bake::visibility
