#include "bake/visibility/tile.hpp"

#include <map>

#include "bake/visibility/cell_layout.hpp"
#include "bake/visibility/near_plane.hpp"
#include "bake/visibility/sampler.hpp"
#include "bake/visibility/voxel_sampler.hpp"
#include "pack/visibility_writer.hpp"

namespace sightline::bake::visibility {
namespace {

/// The cells in such a group of blocks share their seen voxels, which would otherwise be most of a tile's bytes.
constexpr ivec3 voxel_sharing(2, 2, 2);

std::vector<uint32_t> cells_of_blocks(std::span<const EyeCell> blocks, std::span<const ViewCell> cells) {
  std::map<std::array<int, 3>, uint32_t> cell_at;
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    for (const ivec3& block : cells[cell].blocks()) cell_at[to_api(block)] = cell;
  }
  std::vector<uint32_t> result;
  for (const EyeCell& block : blocks) {
    const auto found = cell_at.find(to_api(block.coordinates));
    result.push_back(found == cell_at.end() ? no_index : found->second);
  }
  return result;
}

void find_seen_voxels(std::span<const ViewCell> cells, const Sampler& sampler, VoxelSampler& voxel_sampler,
                      BakedTile& tile) {
  std::map<std::array<int, 3>, std::vector<uint32_t>> groups;
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    const ivec3 group = group_of(cells[cell].blocks().front(), voxel_sharing);
    groups[{group.y, group.z, group.x}].push_back(cell);
  }
  std::vector<std::vector<uint32_t>> sets;
  tile.voxel_rows.resize(cells.size());
  for (const auto& [place, members] : groups) {
    std::vector<const ViewCell*> viewers;
    for (const uint32_t cell : members) {
      tile.voxel_rows[cell] = uint32_t(sets.size());
      viewers.push_back(&cells[cell]);
      for (const Ray& line : sampler.lines(cell)) voxel_sampler.add(line);
    }
    sets.push_back(voxel_sampler.finish(viewers));
  }
  tile.voxels = pack::to_rows(sets);
}

}  // namespace

BakedTile bake_tile(const Setup& setup, std::span<const EyeCell> blocks) {
  Probe probe(setup);
  Random random(hash_of(pack::tile_of(blocks.front().coordinates)).low);
  BakedTile tile;
  std::vector<EyeCell> cleared = clear_near_plane(setup, blocks, probe);
  for (const EyeCell& block : cleared) tile.reach.push_back(block.reach);
  std::erase_if(cleared, [](const EyeCell& block) { return block.reach == EyeCell{}.reach; });

  const std::vector<ViewCell> cells = lay_out_cells(setup, cleared, probe, random);
  tile.cell_of_block = cells_of_blocks(blocks, cells);
  if (!cells.empty()) {
    const Sampler sampler(setup, cells, {.effort = setup.context.settings().visibility.effort}, probe, random);
    std::vector<std::vector<uint32_t>> sets(cells.size());
    for (uint32_t cell = 0; cell < cells.size(); ++cell) sets[cell] = sampler.targets(cell);
    tile.targets = pack::to_rows(sets);
    if (!setup.voxels.covered.bits.empty()) {
      VoxelSampler voxel_sampler(setup, probe, random);
      find_seen_voxels(cells, sampler, voxel_sampler, tile);
    }
  }
  tile.regions = probe.regions();
  return tile;
}

}  // namespace sightline::bake::visibility
