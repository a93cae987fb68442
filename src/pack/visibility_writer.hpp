// Writing baked visibility: the counterpart of visibility_tile.hpp.
#pragma once

#include <array>

#include "pack/visibility_tile.hpp"
#include "pack/writer.hpp"

namespace sightline::pack {

/// What a tile holds. Every cell has a block, and the numbers of both tables ascend.
struct TileContents {
  struct Block {
    ivec3 coordinates{0};  ///< In blocks from the pack's origin.
    std::array<uint64_t, block_side_voxels> reach{};
    uint32_t cell = 0;
  };

  std::vector<Block> blocks;
  SetRows pieces;                    ///< One row a cell.
  SetRows voxels;                    ///< As bits of the target space.
  std::vector<uint32_t> voxel_rows;  ///< For each cell, its row in `voxels`; or empty.
};

/// The x and z of the tile that holds a block.
inline ivec2 tile_of(const ivec3& block) { return floor(dvec2(block.x, block.z) / double(tile_side_blocks)); }

TilePageT encode_tile(TileContents contents);

/// An index without tiles, after appending the target space.
std::unique_ptr<VisibilityIndexT> begin_visibility_index(float block_size_m, const TargetSpace& space, Writer& writer);

/// Tiles are appended in order of z, then x.
void append_tile(const ivec2& tile, uint32_t cell_count, const Compressed& page, VisibilityIndexT& index,
                 Writer& writer);

}  // namespace sightline::pack
