#include "pack/visibility_tile.hpp"

#include <algorithm>
#include <cmath>

namespace sightline::pack {
namespace {

constexpr uint32_t layer_blocks = tile_side_blocks * tile_side_blocks;
constexpr uint64_t block_key_limit = uint64_t{1} << 32;

bool is_length(float metres) { return std::isfinite(metres) && metres > 0; }

/// The block of the target space, without bits.
VoxelSet target_block(const Reader& reader) {
  const VisibilityIndex& index = *reader.index().visibility();
  const ivec3 min(index.voxel_min()->x(), index.voxel_min()->y(), index.voxel_min()->z());
  const ivec3 size(index.voxel_count()->x(), index.voxel_count()->y(), index.voxel_count()->z());
  reader.require(is_length(index.voxel_size_m()) && all(greaterThan(size, ivec3(0))) &&
                     double(size.x) * size.y * size.z <= max_target_voxels &&
                     all(lessThan(abs(dvec3(min)), dvec3(1 << 30))),
                 "the target space has an impossible size");
  return {min, size};
}

/// The running sums of `steps`, each of which must be below `limit`.
std::vector<uint32_t> sum_up(std::span<const int32_t> steps, uint32_t limit, const Reader& reader) {
  std::vector<uint32_t> sums;
  sums.reserve(steps.size());
  int64_t sum = 0;
  for (const int32_t step : steps) {
    sum += step;
    reader.require(sum >= 0 && sum < limit, "a visibility tile names a row that it lacks");
    sums.push_back(uint32_t(sum));
  }
  return sums;
}

}  // namespace

WorldBox reach_bounds(std::span<const uint64_t, block_side_voxels> reach) {
  WorldBox bounds;
  for (int y = 0; y < block_side_voxels; ++y) {
    if (reach[y] == 0) continue;
    uint64_t folded = reach[y];
    for (const int shift : {32, 16, 8}) folded |= folded >> shift;
    const auto columns = uint8_t(folded);
    bounds.add({dvec3(std::countr_zero(columns), y, std::countr_zero(reach[y]) >> 3),
                dvec3(8 - std::countl_zero(columns), y + 1, 8 - (std::countl_zero(reach[y]) >> 3))});
  }
  return {bounds.min / double(block_side_voxels), bounds.max / double(block_side_voxels)};
}

std::optional<uint32_t> find_visibility_tile(const VisibilityIndex& index, const dvec3& point) {
  const dvec3 column = floor(point / double(index.block_size_m()) / double(tile_side_blocks));
  const auto place = [](const TileRef& tile) { return std::pair<double, double>(tile.z(), tile.x()); };
  const std::pair wanted(column.z, column.x);
  const std::span tiles = items(index.tiles());
  const auto found = std::ranges::partition_point(tiles, [&](const TileRef& tile) { return place(tile) < wanted; });
  if (found == tiles.end() || place(*found) != wanted) return std::nullopt;
  return uint32_t(found - tiles.begin());
}

uint32_t visibility_tile_count(const VisibilityIndex& index) { return index.tiles()->size(); }

double visibility_tile_size_m(const VisibilityIndex& index) { return double(index.block_size_m()) * tile_side_blocks; }

TargetSpace read_target_space(const Reader& reader) {
  const VisibilityIndex* index = reader.index().visibility();
  if (index == nullptr) return {};
  TargetSpace space{index->voxel_size_m(), target_block(reader)};
  const auto page = reader.read_table<TargetPage>(*index->targets());
  const std::span words = items(page->covered());
  reader.require(words.size() == divide_up(space.covered.volume(), 32), "the target space has the wrong size");
  space.covered.bits.assign(words.begin(), words.end());
  return space;
}

VisibilityTile::VisibilityTile(const Reader& reader, uint32_t tile) {
  const VisibilityIndex* index = reader.index().visibility();
  reader.require(index != nullptr && tile < visibility_tile_count(*index), "a visibility tile is missing");
  const TileRef& ref = items(index->tiles())[tile];
  reader.require(is_length(index->block_size_m()), "the cells have an impossible size");
  reader.require(uint64_t{ref.first_cell()} + ref.cell_count() <= index->cell_count(), "a cell is out of range");
  const auto page = reader.read_table<TilePage>(ref.page());

  uint64_t piece_count = 0;
  for (const TablePage& pieces : items(reader.index().pieces())) piece_count += pieces.rows();
  pieces_ = decode_rows(*page->pieces(), std::min<uint64_t>(piece_count, no_index), reader);
  reader.require(cell_count() == ref.cell_count(), "a visibility tile has the wrong number of cells");

  first_cell_ = ref.first_cell();
  block_size_m_ = index->block_size_m();
  corner_blocks_ = {double(ref.x()) * tile_side_blocks, page->min_y(), double(ref.z()) * tile_side_blocks};
  read_blocks(*page, reader);
  read_voxels(*page, reader);
}

void VisibilityTile::read_blocks(const TilePage& page, const Reader& reader) {
  block_keys_ = from_steps(items(page.block_steps()), block_key_limit, reader);
  reach_ = copy_words(*page.reach());
  block_cells_ = sum_up(items(page.cell_steps()), cell_count(), reader);
  reader.require(reach_.size() == block_keys_.size() * block_side_voxels && block_cells_.size() == block_keys_.size() &&
                     cell_count() <= block_keys_.size(),
                 "a visibility tile has the wrong number of blocks");

  bounds_.resize(cell_count());
  for (size_t block = 0; block < block_keys_.size(); ++block) {
    const uint32_t key = block_keys_[block];
    const uvec3 offset(key % tile_side_blocks, key / layer_blocks, key % layer_blocks / tile_side_blocks);
    const dvec3 corner = corner_blocks_ + dvec3(offset);
    const WorldBox reach =
        reach_bounds(std::span(reach_).subspan(block * block_side_voxels).first<block_side_voxels>());
    reader.require(!reach.empty(), "a visibility tile has an empty block");
    bounds_[block_cells_[block]].add({(corner + reach.min) * block_size_m_, (corner + reach.max) * block_size_m_});
  }
  reader.require(std::ranges::none_of(bounds_, &WorldBox::empty), "a visibility tile has an empty cell");
}

void VisibilityTile::read_voxels(const TilePage& page, const Reader& reader) {
  const VoxelSet space = target_block(reader);
  voxels_ = decode_rows(*page.voxels(), space.volume(), reader);
  voxel_rows_ = sum_up(items(page.voxel_row_steps()), voxels_.count, reader);
  reader.require(voxel_rows_.empty() || voxel_rows_.size() == cell_count(), "a cell lacks its seen voxels");

  BasicBox<int> block;
  for (const uint32_t bit : voxels_.numbers) block.add(space.voxel_of(bit));
  if (!block.empty()) seen_block_ = {block.min, block.size() + 1};
  for (uint32_t& bit : voxels_.numbers) bit = seen_block_.bit_of(space.voxel_of(bit));
}

std::optional<uint32_t> VisibilityTile::locate(const dvec3& eye) const {
  const dvec3 voxel =
      floor(eye / block_size_m_ * double(block_side_voxels)) - corner_blocks_ * double(block_side_voxels);
  const dvec3 limit = dvec3(tile_side_blocks, block_key_limit / layer_blocks, tile_side_blocks);
  if (!all(greaterThanEqual(voxel, dvec3(0))) || !all(lessThan(voxel, limit * double(block_side_voxels)))) {
    return std::nullopt;
  }
  const uvec3 offset = uvec3(voxel) / uint32_t{block_side_voxels};
  const uint32_t key = offset.y * layer_blocks + offset.z * tile_side_blocks + offset.x;
  const auto found = std::ranges::lower_bound(block_keys_, key);
  if (found == block_keys_.end() || *found != key) return std::nullopt;

  const auto block = size_t(found - block_keys_.begin());
  const uvec3 within = uvec3(voxel) % uint32_t{block_side_voxels};
  const uint64_t layer = reach_[block * block_side_voxels + within.y];
  if ((layer >> (within.x + block_side_voxels * within.z) & 1) == 0) return std::nullopt;
  return first_cell_ + block_cells_[block];
}

void VisibilityTile::pieces(uint32_t cell, std::vector<uint32_t>& ids) const {
  ids.clear();
  pieces_.for_each(cell - first_cell_, [&](uint32_t id) { ids.push_back(id); });
}

bool VisibilityTile::seen_voxels(uint32_t cell, VoxelSet& seen) const {
  seen.reset(seen_block_.min, seen_block_.size);
  if (voxel_rows_.empty()) return false;
  voxels_.for_each(voxel_rows_[cell - first_cell_], [&](uint32_t bit) { seen.set(bit); });
  return std::ranges::any_of(voxels_.row(voxel_rows_[cell - first_cell_]), [](uint64_t word) { return word != 0; });
}

}  // namespace sightline::pack
