#include "bake/visibility/tile.hpp"

#include <map>
#include <ranges>

#include "bake/visibility/cell_layout.hpp"
#include "bake/visibility/near_plane.hpp"
#include "bake/visibility/overlooks.hpp"
#include "bake/visibility/sampler.hpp"
#include "bake/visibility/voxel_sampler.hpp"
#include "pack/visibility_writer.hpp"

namespace sightline::bake::visibility {
namespace {

/// The cells in such a group of blocks share their seen voxels, which would otherwise be most of a tile's bytes.
constexpr ivec3 voxel_sharing(2, 2, 2);

std::vector<uint32_t> cells_of_blocks(std::span<const EyeCell> blocks, std::span<const ViewCell> cells) {
  BlockMap cell_at(blocks | std::views::transform(&EyeCell::coordinates));
  enter_cells(cells, cell_at);
  std::vector<uint32_t> result;
  for (const EyeCell& block : blocks) result.push_back(cell_at[block.coordinates]);
  return result;
}

void find_seen_voxels(std::span<const ViewCell> cells, const Sightings& sightings, VoxelSampler& voxel_sampler,
                      BakedTile& tile) {
  std::map<std::array<int, 3>, std::vector<uint32_t>> groups;
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    groups[group_of(cells[cell].blocks().front(), voxel_sharing)].push_back(cell);
  }
  std::vector<std::vector<uint32_t>> sets;
  tile.voxel_rows.resize(cells.size());
  for (const auto& [place, members] : groups) {
    std::vector<const ViewCell*> viewers;
    for (const uint32_t cell : members) {
      tile.voxel_rows[cell] = uint32_t(sets.size());
      viewers.push_back(&cells[cell]);
      for (const Ray& line : sightings.lines(cell)) voxel_sampler.add(line);
    }
    sets.push_back(voxel_sampler.finish(viewers));
  }
  tile.voxels = pack::to_rows(sets);
}

}  // namespace

BakedTile bake_tile(const Setup& setup, const TileBlocks& blocks) {
  Probe probe(setup);
  Random random(hash_of(pack::tile_of(blocks.own.front().coordinates)).low);
  ReachMap reach = clear_near_plane(setup, blocks, probe);
  clear_overlooks(setup, reach, probe, random);
  BakedTile tile;
  std::vector<ivec3> reached;
  for (const EyeCell& block : blocks.own) {
    tile.reach.push_back(reach.at(to_api(block.coordinates)));
    if (tile.reach.back() != EyeCell{}.reach) reached.push_back(block.coordinates);
  }

  const std::vector<ViewCell> cells = lay_out_cells(setup, reached, reach, probe, random);
  tile.cell_of_block = cells_of_blocks(blocks.own, cells);
  if (!cells.empty()) {
    const Sampler sampler(setup, cells, {.effort = setup.context.settings().visibility.effort}, probe, random);
    std::vector<std::vector<uint32_t>> sets(cells.size());
    for (uint32_t cell = 0; cell < cells.size(); ++cell) sets[cell] = sampler.sightings().seen_targets(cell);
    tile.targets = pack::to_rows(sets);
    if (!setup.voxels.covered.bits.empty()) {
      VoxelSampler voxel_sampler(setup, probe, random);
      find_seen_voxels(cells, sampler.sightings(), voxel_sampler, tile);
    }
  }
  tile.regions = probe.regions();
  return tile;
}

}  // namespace sightline::bake::visibility
