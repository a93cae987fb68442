#include "pack/visibility_writer.hpp"

#include <tuple>

namespace sightline::pack {
namespace {

std::vector<int32_t> to_signed_steps(std::span<const uint32_t> numbers) {
  const std::vector<uint32_t> steps = to_steps(numbers);
  return {steps.begin(), steps.end()};
}

}  // namespace

TilePageT encode_tile(TileContents contents) {
  std::ranges::sort(contents.blocks, {}, [](const TileContents::Block& block) {
    return std::tuple(block.coordinates.y, block.coordinates.z, block.coordinates.x);
  });
  TilePageT page;
  page.min_y = contents.blocks.front().coordinates.y;
  std::vector<uint32_t> keys;
  std::vector<uint32_t> cells;
  for (const TileContents::Block& block : contents.blocks) {
    const ivec2 corner = tile_of(block.coordinates) * tile_side_blocks;
    const uvec3 offset = block.coordinates - ivec3(corner.x, page.min_y, corner.y);
    keys.push_back((offset.y * tile_side_blocks + offset.z) * tile_side_blocks + offset.x);
    cells.push_back(block.cell);
    page.reach.insert(page.reach.end(), block.reach.begin(), block.reach.end());
  }
  page.block_steps = to_steps(keys);
  page.cell_steps = to_signed_steps(cells);
  page.pieces = encode_rows(std::move(contents.pieces));
  page.voxels = encode_rows(std::move(contents.voxels));
  page.voxel_row_steps = to_signed_steps(contents.voxel_rows);
  return page;
}

std::unique_ptr<VisibilityIndexT> begin_visibility_index(float block_size_m, const TargetSpace& space, Writer& writer) {
  const VoxelSet& covered = space.covered;
  auto index = std::make_unique<VisibilityIndexT>();
  index->block_size_m = block_size_m;
  index->voxel_size_m = space.voxel_size_m;
  index->voxel_min = {covered.min.x, covered.min.y, covered.min.z};
  index->voxel_count = {covered.size.x, covered.size.y, covered.size.z};
  index->targets = writer.append(compress_table(TargetPageT{.covered = covered.bits}));
  return index;
}

void append_tile(const ivec2& tile, uint32_t cell_count, const Compressed& page, VisibilityIndexT& index,
                 Writer& writer) {
  index.tiles.emplace_back(writer.append(page), tile.x, tile.y, index.cell_count, cell_count);
  index.cell_count += cell_count;
}

}  // namespace sightline::pack
