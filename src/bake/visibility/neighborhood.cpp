#include "bake/visibility/neighborhood.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "bake/visibility/blocks.hpp"

namespace sightline::bake::visibility {
namespace {

constexpr int border_blocks = 2;
constexpr float near_m = 3;

using Cells = std::vector<Neighborhood::Cell>;

struct Block {
  ivec3 coordinates;
  uint32_t cell;
};

/// Adds the blocks of a tile that lie in the window, and their cells.
void gather(const Tile& tile, const GridBox& window, float block_size_m, std::vector<uint32_t> cell_of_row,
            Cells& cells, std::vector<Block>& blocks) {
  for (size_t i = 0; i < tile.blocks.own.size(); ++i) {
    const ivec3 block = tile.blocks.own[i].coordinates;
    const uint32_t row = tile.baked->cell_of_block[i];
    if (row == no_index || !window.contains(block)) continue;
    uint32_t& cell = cell_of_row[row];
    if (cell == no_index) {
      cell = uint32_t(cells.size());
      cells.emplace_back();
    }
    cells[cell].tile = &*tile.baked;
    cells[cell].row = row;
    cells[cell].blocks.add(box_of(block, block_size_m));
    cells[cell].reach.add(reach_of({block, tile.baked->reach[i]}, block_size_m));
    blocks.push_back({block, cell});
  }
}

void connect(std::span<const Block> blocks, float block_size_m, Cells& cells) {
  BlockMap cell_at(blocks | std::views::transform(&Block::coordinates));
  for (const Block& block : blocks) cell_at[block.coordinates] = block.cell;
  for (const Block& block : blocks) {
    Neighborhood::Cell& cell = cells[block.cell];
    for_each_cube(GridBox{block.coordinates, block.coordinates}.grown(1), [&](const ivec3& beside) {
      const uint32_t other = cell_at[beside];
      if (other == no_index || std::ranges::count(cell.beside, other) != 0) return;
      cell.beside.push_back(other);
      if (touch(cell.reach, cells[other].reach, block_size_m)) cell.joined.push_back(other);
    });
  }
}

}  // namespace

Neighborhood::Neighborhood(const Setup& setup, const Tiles& tiles, const Tile& tile)
    : cells(tile.baked->targets.count) {
  GridBox window;
  for (const EyeCell& block : tile.blocks.own) window.add(block.coordinates);
  window = window.grown(border_blocks);

  std::vector<Block> blocks;
  const auto [z, x] = tile_key(tile.blocks.own.front().coordinates);
  for_each_cube({ivec3(x - 1, 0, z - 1), ivec3(x + 1, 0, z + 1)}, [&](const ivec3& place) {
    const auto other = tiles.find({place.z, place.x});
    if (other == tiles.end()) return;
    std::vector<uint32_t> cell_of_row(other->second.baked->targets.count, no_index);
    if (&other->second == &tile) std::iota(cell_of_row.begin(), cell_of_row.end(), 0);
    gather(other->second, window, setup.block_size_m, std::move(cell_of_row), cells, blocks);
  });
  connect(blocks, setup.block_size_m, cells);

  std::vector<std::vector<uint32_t>> sets(cells.size());
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    cells[cell].tile->targets.for_each(cells[cell].row, [&](uint32_t target) { sets[cell].push_back(target); });
  }
  const std::span own = std::span(cells).first(tile.baked->targets.count);
  Box all_reach;
  for (const Cell& cell : own) all_reach.add(cell.reach);
  sets.push_back(setup.targets.overlapping(all_reach.grown(near_m)));
  targets = pack::to_rows(sets);
  for (Cell& cell : own) {
    for (const uint32_t target : setup.targets.overlapping(cell.reach.grown(near_m))) {
      cell.near.push_back(uint32_t(std::ranges::lower_bound(targets.numbers, target) - targets.numbers.begin()));
    }
  }
}

}  // namespace sightline::bake::visibility
