#include "bake/visibility/listing.hpp"

#include <algorithm>
#include <set>

namespace sightline::bake::visibility {
namespace {

struct CellRef {
  const BakedTile* tile = nullptr;
  uint32_t cell = 0;

  auto operator<=>(const CellRef&) const = default;
};

std::optional<CellRef> cell_at(const Tiles& tiles, const ivec3& block) {
  const auto tile = tiles.find(tile_key(block));
  if (tile == tiles.end()) return std::nullopt;
  const std::vector<EyeCell>& blocks = tile->second.blocks;
  const auto order = [](const ivec3& at) { return std::array{at.z, at.x, at.y}; };
  const auto found = std::ranges::lower_bound(blocks, order(block), {},
                                              [&](const EyeCell& other) { return order(other.coordinates); });
  if (found == blocks.end() || found->coordinates != block) return std::nullopt;
  const uint32_t cell = tile->second.baked->cell_of_block[found - blocks.begin()];
  if (cell == no_index) return std::nullopt;
  return CellRef{&*tile->second.baked, cell};
}

/// A cell's bounds, and the cells whose sights it lists.
struct Listing {
  Box bounds;
  std::set<CellRef> sources;
};

std::vector<Listing> plan_listings(const Setup& setup, const Tiles& tiles, const Tile& tile) {
  std::vector<Listing> listings(tile.baked->targets.count);
  for (size_t block = 0; block < tile.blocks.size(); ++block) {
    const uint32_t cell = tile.baked->cell_of_block[block];
    if (cell == no_index) continue;
    const ivec3 place = tile.blocks[block].coordinates;
    listings[cell].bounds.add(box_of(place, setup.block_size_m));
    listings[cell].sources.insert({&*tile.baked, cell});
    if (!setup.context.settings().visibility.merge_neighbors) continue;
    for_each_cube(GridBox{place, place}.grown(1), [&](const ivec3& beside) {
      if (const std::optional<CellRef> other = cell_at(tiles, beside)) listings[cell].sources.insert(*other);
    });
  }
  return listings;
}

void sort_unique(std::vector<uint32_t>& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

std::vector<uint32_t> list_pieces(const Setup& setup, const Listing& listing) {
  const float least_radians = glm::radians(setup.context.settings().visibility.least_size_degrees);
  std::vector<uint32_t> pieces;
  for (const CellRef& source : listing.sources) {
    source.tile->targets.for_each(source.cell, [&](uint32_t target) {
      const Box& bounds = setup.targets[target].bounds;
      if (least_radians > 0 && length(bounds.size()) < least_radians * gap_between(bounds, listing.bounds)) return;
      std::ranges::copy(setup.targets.pieces(target), std::back_inserter(pieces));
    });
  }
  sort_unique(pieces);
  return pieces;
}

std::vector<uint32_t> list_voxels(const Listing& listing) {
  std::set<CellRef> rows;
  for (const CellRef& source : listing.sources) rows.insert({source.tile, source.tile->voxel_rows[source.cell]});
  std::vector<uint32_t> voxels;
  for (const CellRef& row : rows) row.tile->voxels.for_each(row.cell, [&](uint32_t voxel) { voxels.push_back(voxel); });
  sort_unique(voxels);
  return voxels;
}

}  // namespace

pack::TileContents list_tile(const Setup& setup, const Tiles& tiles, const Tile& tile) {
  const BakedTile& baked = *tile.baked;
  pack::TileContents contents{.voxels = baked.voxels, .voxel_rows = baked.voxel_rows};
  for (size_t block = 0; block < tile.blocks.size(); ++block) {
    if (const uint32_t cell = baked.cell_of_block[block]; cell != no_index) {
      contents.blocks.push_back({tile.blocks[block].coordinates + setup.origin_blocks, baked.reach[block], cell});
    }
  }

  const std::vector<Listing> listings = plan_listings(setup, tiles, tile);
  std::vector<std::vector<uint32_t>> sets(listings.size());
  std::ranges::transform(listings, sets.begin(), [&](const Listing& listing) { return list_pieces(setup, listing); });
  contents.pieces = pack::to_rows(sets);

  if (setup.context.settings().visibility.merge_neighbors && !baked.voxel_rows.empty()) {
    std::vector<Listing> shared(baked.voxels.count);
    for (size_t cell = 0; cell < listings.size(); ++cell) {
      shared[baked.voxel_rows[cell]].sources.insert(listings[cell].sources.begin(), listings[cell].sources.end());
    }
    sets.resize(shared.size());
    std::ranges::transform(shared, sets.begin(), list_voxels);
    contents.voxels = pack::to_rows(sets);
  }
  return contents;
}

}  // namespace sightline::bake::visibility
