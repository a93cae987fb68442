#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "bake/visibility/random.hpp"
#include "baked_level.hpp"
#include "base/error.hpp"
#include "pack/visibility_writer.hpp"

namespace sightline::pack {
namespace {

using bake::visibility::Random;
using Sets = std::vector<std::vector<uint32_t>>;

constexpr uint32_t piece_count = 300;
constexpr ivec2 tile_place(-3, 70);

/// A tile of random blocks, sets and voxels.
struct RandomTile {
  explicit RandomTile(uint64_t seed) : random(seed) {
    space.covered.reset({-5, 2, 9}, {7, 3, 11});
    const uint32_t cells = 1 + random.below(20);
    for (int i = 0; i < 3 * int(cells); ++i) {
      const ivec3 offset(random.below(tile_side_blocks), i / 2 - 4, i % 2 * 8 + int(random.below(8)));
      TileContents::Block block{ivec3(tile_place.x, 0, tile_place.y) * tile_side_blocks + offset, {}, i % cells};
      block.reach[random.below(block_side_voxels)] = random.bits() | 1;
      contents.blocks.push_back(block);
    }
    pieces = random_sets(cells, piece_count);
    voxels = random_sets(3, space.covered.volume());
    contents.pieces = to_rows(pieces);
    contents.voxels = to_rows(voxels);
    for (uint32_t cell = 0; cell < cells; ++cell) contents.voxel_rows.push_back(random.below(3));
  }

  Sets random_sets(uint32_t count, uint32_t limit) {
    Sets sets(count);
    for (std::vector<uint32_t>& set : sets) {
      const float share = random.fraction() * 0.6F - 0.1F;
      for (uint32_t number = 0; number < limit; ++number) {
        if (random.fraction() < share) set.push_back(number);
      }
    }
    return sets;
  }

  Reader write(const Compressed& page, const std::function<void(VisibilityIndexT&)>& edit = [](auto&) {}) const {
    return Reader(memory_source("test.sight", test::write_pack(piece_count, [&](Writer& writer, IndexT& index) {
                                  index.visibility = begin_visibility_index(2, space, writer);
                                  index.visibility->cell_count = 100;
                                  append_tile(tile_place, contents.pieces.count, page, *index.visibility, writer);
                                  edit(*index.visibility);
                                })));
  }

  Random random;
  TargetSpace space{.voxel_size_m = 2};
  TileContents contents;
  Sets pieces;
  Sets voxels;
};

dvec3 center_of(const TileContents::Block& block, int y, int bit) {
  return (dvec3(block.coordinates) + (dvec3(bit % 8, y, bit >> 3) + 0.5) / 8.0) * 2.0;
}

RC_GTEST_PROP(VisibilityCodec, SetsComeBack, (uint64_t seed)) {
  const RandomTile made(seed);
  const VisibilityTile tile(made.write(compress_table(encode_tile(made.contents))), 0);
  RC_ASSERT(tile.cell_count() == made.pieces.size());
  std::vector<uint32_t> ids{1, 2, 3};
  VoxelSet seen;
  for (uint32_t cell = 0; cell < tile.cell_count(); ++cell) {
    tile.pieces(tile.first_cell() + cell, ids);
    RC_ASSERT(ids == made.pieces[cell]);
    const bool has_data = tile.seen_voxels(tile.first_cell() + cell, seen);
    ids.clear();
    for (uint32_t bit = 0; bit < made.space.covered.volume(); ++bit) {
      if (seen.contains(made.space.covered.voxel_of(bit))) ids.push_back(bit);
    }
    RC_ASSERT(ids == made.voxels[made.contents.voxel_rows[cell]] && has_data != ids.empty());
  }
}

RC_GTEST_PROP(VisibilityCodec, EyesAreLocatedInTheReachOnly, (uint64_t seed)) {
  RandomTile made(seed);
  const Reader reader = made.write(compress_table(encode_tile(made.contents)));
  const VisibilityTile tile(reader, 0);
  const TileContents::Block& block = made.contents.blocks[made.random.below(made.contents.blocks.size())];
  for (int voxel = 0; voxel < 512; ++voxel) {
    const dvec3 eye = center_of(block, voxel / 64, voxel % 64);
    RC_ASSERT(find_visibility_tile(*reader.index().visibility(), eye) == std::optional(0U));
    const std::optional<uint32_t> cell = tile.locate(eye);
    RC_ASSERT(cell.has_value() == ((block.reach[voxel / 64] >> (voxel % 64) & 1) != 0));
    RC_ASSERT(!cell || (*cell == 100 + block.cell && tile.bounds(*cell).grown(-0.12).contains(eye)));
  }
}

TEST(VisibilityCodec, WildEyesAreNowhere) {
  const RandomTile made(1);
  const Reader reader = made.write(compress_table(encode_tile(made.contents)));
  const VisibilityTile tile(reader, 0);
  for (const double wild : {std::nan(""), HUGE_VAL, -HUGE_VAL, 1e300, 0.0}) {
    EXPECT_FALSE(find_visibility_tile(*reader.index().visibility(), dvec3(wild)));
    EXPECT_FALSE(tile.locate(dvec3(wild)));
  }
}

RC_GTEST_PROP(VisibilityCodec, ADamagedTileIsRefusedOrStillSafe, (uint64_t seed)) {
  RandomTile made(seed);
  const TilePageT page = encode_tile(made.contents);
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(TilePage::Pack(builder, &page));
  for (int flips = 0; flips < 8; ++flips) {
    builder.GetBufferPointer()[made.random.below(builder.GetSize())] ^= 1U << made.random.below(8);
    const Reader reader = made.write(compress(std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize()))));
    Result<VisibilityTile> read = guarded([&] { return VisibilityTile(reader, 0); });
    if (!read) {
      RC_ASSERT(read.error().code() == ErrorCode::invalid_input);
      return;
    }
    const VisibilityTile tile = std::move(read).value();
    std::vector<uint32_t> ids;
    VoxelSet seen;
    for (const TileContents::Block& block : made.contents.blocks) {
      for (int y = 0; y < block_side_voxels; ++y) {
        const uint32_t cell = tile.locate(center_of(block, y, 0)).value_or(tile.first_cell());
        RC_ASSERT(cell - tile.first_cell() < tile.cell_count());
        tile.pieces(cell, ids);
        tile.seen_voxels(cell, seen);
        RC_ASSERT(std::ranges::is_sorted(ids) && (ids.empty() || ids.back() < piece_count));
      }
    }
  }
}

TEST(VisibilityCodec, EachKindOfDamageIsRefused) {
  using Damage = void (*)(TilePageT&, VisibilityIndexT&);
  const std::vector<Damage> damages{
      [](auto& page, auto&) { page.pieces->steps.back() += piece_count; },
      [](auto& page, auto&) { page.pieces->steps[1] = 0; },
      [](auto& page, auto&) { page.pieces->rows.pop_back(); },
      [](auto& page, auto&) { page.pieces->rows.back() |= uint64_t{1} << 63; },
      [](auto& page, auto&) { page.voxels->steps.back() += 1000; },
      [](auto& page, auto&) { page.reach.pop_back(); },
      [](auto& page, auto&) { std::ranges::fill(page.reach, 0); },
      [](auto& page, auto&) { page.cell_steps[0] = -1; },
      [](auto& page, auto&) { page.voxel_row_steps[0] = 3; },
      [](auto& page, auto&) { page.voxel_row_steps.push_back(0); },
      [](auto&, auto& index) { index.block_size_m = 0; },
      [](auto&, auto& index) { index.cell_count = 100; },
      [](auto&, auto& index) { index.voxel_count = Int3(1 << 20, 1 << 20, 1 << 20); },
  };
  const RandomTile made(3);
  for (const Damage& damage : damages) {
    TilePageT page = encode_tile(made.contents);
    VisibilityIndexT unused_index;
    TilePageT unused_page = encode_tile(made.contents);
    damage(page, unused_index);
    const Reader reader = made.write(compress_table(page), [&](auto& index) { damage(unused_page, index); });
    EXPECT_THAT([&] { VisibilityTile(reader, 0); }, testing::ThrowsMessage<Error>(testing::HasSubstr("damaged")))
        << &damage - damages.data();
  }
}

}  // namespace
}  // namespace sightline::pack
