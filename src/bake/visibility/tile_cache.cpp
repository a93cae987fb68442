// A tile is filed under its blocks and the settings. It names targets by key and voxels by place, and holds a hash of
// the regions that it looked at: while that still matches, baking it again would trace the same rays to the same ends.

#include <cstring>

#include "bake/visibility/overlooks.hpp"
#include "bake/visibility/tile.hpp"

namespace sightline::bake::visibility {
namespace {

struct Entry {
  BakedTile tile;
  std::vector<Hash> contents;  ///< One.
  std::vector<uint32_t> row_counts;
  std::vector<uint64_t> target_keys;
  std::vector<ivec3> voxel_places;

  template <class Visit>
  void for_each_list(Visit&& visit) {
    const auto all = [&](auto&... lists) { (visit(lists), ...); };
    all(contents, row_counts, target_keys, voxel_places, tile.regions, tile.reach, tile.cell_of_block,
        tile.targets.words, tile.voxels.words, tile.voxel_rows);
  }
};

Hash key_of(const Setup& setup, const TileBlocks& blocks) {
  const VisibilitySettings& settings = setup.context.settings().visibility;
  Hash key =
      hash_of(std::string_view("visibility tile"), setup.tracer.hash(), setup.block_size_m, settings.effort,
              settings.near_plane_m, setup.voxels.size_m, setup.voxels.covered.bits.empty(), setup.regions.size_m(),
              setup.regions.block().min, setup.regions.block().size, setup.rough_bounds, clears_overlooks(setup));
  for (const std::vector<EyeCell>* list : {&blocks.own, &blocks.border}) {
    key = hash_of(key, list->size());
    for (const EyeCell& block : *list) key = hash_of(key, block.coordinates, block.reach);
  }
  return key;
}

/// Each list is its size in bytes, then its items.
std::vector<std::byte> to_bytes(Entry& entry) {
  std::vector<std::byte> bytes;
  entry.for_each_list([&](const auto& list) {
    const std::span items = std::as_bytes(std::span(list));
    const uint64_t size = items.size();
    std::ranges::copy(std::as_bytes(std::span(&size, 1)), std::back_inserter(bytes));
    bytes.insert(bytes.end(), items.begin(), items.end());
  });
  return bytes;
}

std::optional<Entry> from_bytes(std::span<const std::byte> bytes) {
  Entry entry;
  bool whole = true;
  entry.for_each_list([&](auto& list) {
    uint64_t size = 0;
    whole = whole && bytes.size() >= sizeof size;
    if (whole) std::memcpy(&size, bytes.data(), sizeof size);
    whole = whole && size <= bytes.size() - sizeof size && size % sizeof list[0] == 0;
    if (!whole) return;
    list.resize(size / sizeof list[0]);
    std::ranges::copy(bytes.subspan(sizeof size, size), std::as_writable_bytes(std::span(list)).begin());
    bytes = bytes.subspan(sizeof size + size);
  });
  if (!whole || entry.contents.size() != 1 || entry.row_counts.size() != 2) return std::nullopt;
  return entry;
}

bool sound(const BakedTile& tile, size_t block_count) {
  const uint32_t cells = tile.targets.count;
  return tile.targets.sound() && tile.voxels.sound() && tile.reach.size() == block_count &&
         tile.cell_of_block.size() == block_count && cells <= block_count &&
         (tile.voxel_rows.empty() || tile.voxel_rows.size() == cells) &&
         std::ranges::all_of(tile.cell_of_block, [&](uint32_t cell) { return cell < cells || cell == no_index; });
}

}  // namespace

std::optional<BakedTile> find_cached_tile(const Setup& setup, const TileBlocks& blocks) {
  const auto bytes = setup.context.cache().find(key_of(setup, blocks));
  std::optional<Entry> entry = bytes ? from_bytes(*bytes) : std::nullopt;
  if (!entry || entry->contents[0] != setup.regions.hash_of_contents(entry->tile.regions)) return std::nullopt;

  BakedTile& tile = entry->tile;
  tile.targets.count = entry->row_counts[0];
  tile.voxels.count = entry->row_counts[1];
  for (const uint64_t key : entry->target_keys) {
    const std::optional<uint32_t> target = setup.targets.find(key);
    if (!target) return std::nullopt;
    tile.targets.numbers.push_back(*target);
  }
  for (const ivec3& place : entry->voxel_places) {
    if (!setup.voxels.covered.contains(place)) return std::nullopt;
    tile.voxels.numbers.push_back(setup.voxels.covered.bit_of(place));
  }
  if (!sound(tile, blocks.own.size())) return std::nullopt;
  return std::move(tile);
}

void cache_tile(const Setup& setup, const TileBlocks& blocks, const BakedTile& tile) {
  if (!setup.context.cache().enabled()) return;
  Entry entry{tile, {setup.regions.hash_of_contents(tile.regions)}, {tile.targets.count, tile.voxels.count}};
  for (const uint32_t target : tile.targets.numbers) entry.target_keys.push_back(setup.targets[target].key);
  for (const uint32_t bit : tile.voxels.numbers) entry.voxel_places.push_back(setup.voxels.covered.voxel_of(bit));
  setup.context.cache().store(key_of(setup, blocks), to_bytes(entry));
}

}  // namespace sightline::bake::visibility
