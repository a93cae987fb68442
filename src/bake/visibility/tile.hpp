// A tile is the unit of threads and of the cache. What it sees depends on its own blocks and on the level alone.
#pragma once

#include "bake/visibility/setup.hpp"
#include "pack/set_table.hpp"

namespace sightline::bake::visibility {

struct TileBlocks {
  std::vector<EyeCell> own;     ///< In order of z, x and y.
  std::vector<EyeCell> border;  ///< Those of other tiles that touch this one.
};

struct BakedTile {
  /// In step with the tile's blocks: their reach, clear of the near plane, and their cell, or no_index for none.
  std::vector<std::array<uint64_t, EyeCell::voxels>> reach;
  std::vector<uint32_t> cell_of_block;
  pack::SetRows targets;             ///< One row a cell.
  pack::SetRows voxels;              ///< As bits of the target space.
  std::vector<uint32_t> voxel_rows;  ///< For each cell, its row in `voxels`; empty without a target space.
  std::vector<uint32_t> regions;     ///< All that the tile looked at.
};

BakedTile bake_tile(const Setup& setup, const TileBlocks& blocks);

/// What bake_tile would return, if the cache has it.
std::optional<BakedTile> find_cached_tile(const Setup& setup, const TileBlocks& blocks);
void cache_tile(const Setup& setup, const TileBlocks& blocks, const BakedTile& tile);

}  // namespace sightline::bake::visibility
