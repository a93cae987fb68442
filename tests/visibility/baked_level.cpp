#include "baked_level.hpp"

#include "bake/geometry/geometry.hpp"
#include "bake/visibility/grid.hpp"
#include "bake/visibility/visibility.hpp"

namespace sightline::test {

std::vector<bake::EyeCell> whole_blocks(const ivec3& min, const ivec3& max) {
  std::vector<bake::EyeCell> blocks;
  for (int z = min.z; z <= max.z; ++z) {
    for (int x = min.x; x <= max.x; ++x) {
      for (int y = min.y; y <= max.y; ++y) blocks.emplace_back(ivec3(x, y, z)).reach.fill(~uint64_t{0});
    }
  }
  return blocks;
}

std::vector<std::byte> write_pack(uint32_t pieces, const std::function<void(pack::Writer&, pack::IndexT&)>& fill) {
  std::vector<std::byte> bytes;
  pack::Writer writer([&](uint64_t offset, std::span<const std::byte> part) {
    bytes.resize(std::max<size_t>(bytes.size(), offset + part.size()));
    std::ranges::copy(part, bytes.data() + offset);
  });
  pack::IndexT index;
  index.pieces.emplace_back(pack::Blob(), pieces);
  fill(writer, index);
  writer.finish(index);
  return bytes;
}

BakedLevel::BakedLevel(const bake::Scene& scene, const std::vector<bake::EyeCell>& blocks, const BakeDef& def) {
  bake::Context context(def);
  level_ = bake::cut_level(scene, context);
  bytes_ = write_pack(uint32_t(level_.pieces.size()), [&](pack::Writer& writer, pack::IndexT& index) {
    index.visibility = bake::write_visibility(scene, level_, blocks, writer, context);
  });
  reader_.emplace(memory_source("test.sight", bytes_));
}

std::optional<std::pair<pack::VisibilityTile, uint32_t>> BakedLevel::locate(const dvec3& eye) const {
  const std::optional<uint32_t> index = pack::find_visibility_tile(*reader_->index().visibility(), eye);
  if (!index) return std::nullopt;
  pack::VisibilityTile tile(*reader_, *index);
  const std::optional<uint32_t> cell = tile.locate(eye);
  if (!cell) return std::nullopt;
  return std::pair(std::move(tile), *cell);
}

std::vector<uint32_t> BakedLevel::pieces(const dvec3& eye) const {
  const auto [tile, cell] = locate(eye).value();
  std::vector<uint32_t> ids;
  tile.pieces(cell, ids);
  return ids;
}

std::set<uint32_t> BakedLevel::nodes(const dvec3& eye) const {
  std::set<uint32_t> nodes;
  for (const uint32_t piece : pieces(eye)) nodes.insert(level_.pieces[piece].node);
  return nodes;
}

bool BakedLevel::culls(const dvec3& eye, const Box& box) const {
  const auto [tile, cell] = locate(eye).value();
  const pack::TargetSpace space = pack::read_target_space(*reader_);
  pack::VoxelSet seen;
  bool hidden = tile.seen_voxels(cell, seen);
  bake::visibility::for_each_cube(bake::visibility::cubes_of(box, space.voxel_size_m), [&](const ivec3& voxel) {
    hidden = hidden && space.covered.contains(voxel) && !seen.contains(voxel);
  });
  return hidden;
}

}  // namespace sightline::test
