#include "bake/visibility/visibility.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <map>

#include "bake/visibility/listing.hpp"

namespace sightline::bake {
namespace visibility {
namespace {

static_assert(EyeCell::voxels == pack::block_side_voxels);

Tiles sort_into_tiles(std::span<const EyeCell> blocks) {
  Tiles tiles;
  for (const EyeCell& block : blocks) tiles[tile_key(block.coordinates)].blocks.own.push_back(block);
  for (const EyeCell& block : blocks) {
    for_each_cube({ivec3(-1, 0, -1), ivec3(1, 0, 1)}, [&](const ivec3& step) {
      const auto key = tile_key(block.coordinates + step);
      if (key == tile_key(block.coordinates) || !tiles.contains(key)) return;
      std::vector<EyeCell>& border = tiles[key].blocks.border;
      if (border.empty() || border.back().coordinates != block.coordinates) border.push_back(block);
    });
  }
  return tiles;
}

/// Calls `work` for each tile, in parallel and starting them in their order.
template <class Work>
void for_each_tile(std::span<Tile* const> tiles, Work&& work) {
  std::atomic<size_t> next = 0;
  tbb::parallel_for(size_t{0}, tiles.size(), [&](size_t) { work(*tiles[next++]); }, tbb::simple_partitioner());
}

void bake_tiles(const Setup& setup, std::vector<Tile*> tiles) {
  for_each_tile(tiles, [&](Tile& tile) {
    tile.baked = find_cached_tile(setup, tile.blocks);
    setup.context.advance(0);
  });
  std::erase_if(tiles, [](const Tile* tile) { return tile->baked.has_value(); });

  // The largest go first, so that no core is left waiting for one at the end.
  std::ranges::stable_sort(tiles, std::greater(), [](const Tile* tile) { return tile->blocks.own.size(); });
  size_t blocks = 0;
  for (const Tile* tile : tiles) blocks += tile->blocks.own.size();
  setup.context.begin_stage("visibility", blocks);
  for_each_tile(tiles, [&](Tile& tile) {
    tile.baked = bake_tile(setup, tile.blocks);
    cache_tile(setup, tile.blocks, *tile.baked);
    setup.context.advance(tile.blocks.own.size());
  });
}

pack::TargetSpace target_space(const Setup& setup) {
  pack::TargetSpace space{setup.voxels.size_m, setup.voxels.covered};
  if (space.covered.bits.empty()) space.covered.reset(ivec3(0), ivec3(1));
  space.covered.min += setup.origin_blocks / setup.voxels.side_blocks;
  return space;
}

}  // namespace
}  // namespace visibility

std::unique_ptr<pack::VisibilityIndexT> write_visibility(const Scene& scene, const Level& level,
                                                         std::span<const EyeCell> cells, pack::Writer& writer,
                                                         Context& context) {
  using namespace visibility;
  context.begin_stage("visibility set-up");
  const Setup setup(scene, level, cells, context);
  Tiles tiles = sort_into_tiles(setup.blocks);
  std::vector<Tile*> in_order;
  for (auto& [key, tile] : tiles) in_order.push_back(&tile);
  bake_tiles(setup, in_order);

  context.begin_stage("visibility packing", tiles.size());
  for_each_tile(in_order, [&](Tile& tile) {
    if (tile.baked->targets.count > 0)
      tile.page = pack::compress_table(pack::encode_tile(list_tile(setup, tiles, tile)));
    context.advance();
  });
  auto index = pack::begin_visibility_index(setup.block_size_m, target_space(setup), writer);
  for (const Tile* tile : in_order) {
    if (tile->baked->targets.count == 0) continue;
    pack::append_tile(pack::tile_of(tile->blocks.own.front().coordinates + setup.origin_blocks),
                      tile->baked->targets.count, tile->page, *index, writer);
  }
  return index;
}

}  // namespace sightline::bake
