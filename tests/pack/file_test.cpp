#include <gmock/gmock.h>

#include "base/error.hpp"
#include "pack/geometry_page.hpp"

namespace sightline::pack {
namespace {

using testing::HasSubstr;

struct PackFile : testing::Test {
  PackFile() {
    std::vector<Piece> pieces;
    pieces.reserve(10);
    for (uint32_t node = 0; node < 10; ++node) pieces.emplace_back(to_pack(Affine{}), 0, 0, node, PieceFlags::NONE);
    index.pieces = writer.append_table(pieces, &PiecePageT::pieces, 4);
  }

  /// The nodes of all pieces, from a pack of these bytes.
  static Result<std::vector<uint32_t>> read_nodes(const std::vector<std::byte>& file) {
    return guarded([&] {
      const Reader reader(memory_source("test.sight", file));
      std::vector<uint32_t> nodes;
      for (const TablePage& page : items(reader.index().pieces())) {
        const auto table = reader.read_table<PiecePage>(page.blob());
        for (const Piece& piece : items(table->pieces())) nodes.push_back(piece.node());
      }
      return nodes;
    });
  }

  std::vector<std::byte> bytes;
  Writer writer{[this](uint64_t offset, std::span<const std::byte> part) {
    bytes.resize(std::max(bytes.size(), offset + part.size()));
    std::ranges::copy(part, bytes.data() + offset);
  }};
  IndexT index;
};

TEST_F(PackFile, ATableComesBackFromItsPages) {
  const uint64_t size = writer.finish(index);
  EXPECT_EQ(size, bytes.size());
  EXPECT_EQ(index.pieces.size(), 3);
  EXPECT_THAT(read_nodes(bytes).value(), testing::ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 8, 9));
}

TEST_F(PackFile, EqualBlobsAreStoredOnce) {
  const Compressed blob = compress(std::vector(100, std::byte{7}));
  EXPECT_EQ(writer.append(blob).offset(), writer.append(blob).offset());
}

TEST_F(PackFile, EveryCutIsReported) {
  writer.finish(index);
  while (!bytes.empty()) {
    bytes.pop_back();
    const auto result = read_nodes(bytes);
    ASSERT_FALSE(result);
    EXPECT_THAT(result.error().what(), HasSubstr(bytes.size() < file_magic.size() ? "not a Sightline" : "cut off"));
  }
}

TEST_F(PackFile, NoChangedByteGivesWrongData) {
  writer.finish(index);
  const std::vector<uint32_t> expected = read_nodes(bytes).value();
  for (size_t place = 0; place < bytes.size(); ++place) {
    std::vector<std::byte> damaged = bytes;
    damaged[place] ^= std::byte{0x10};
    if (auto result = read_nodes(damaged)) {
      EXPECT_LT(place, offsetof(Header, index));
      EXPECT_EQ(result.value(), expected);
    } else {
      EXPECT_THAT(result.error().what(), testing::StartsWith("test.sight: "));
    }
  }
}

TEST_F(PackFile, AGeometryPageComesBackAndItsIndicesAreChecked) {
  PageStreams streams{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{1, 2, 3, 4, 5}, {}, {}}, {0, 1, 2}};
  const GeometryPageRef sound(writer.append(encode_page(streams)), 3, 1);
  streams.indices[2] = 3;
  const GeometryPageRef unsound(writer.append(encode_page(streams)), 3, 1);
  writer.finish(index);

  const Reader reader(memory_source("test.sight", bytes));
  const PageStreams read = read_page(reader, sound);
  EXPECT_EQ(read.positions, streams.positions);
  EXPECT_EQ(read.attributes[0].color, 5);
  EXPECT_THAT(read.indices, testing::ElementsAre(0, 1, 2));
  EXPECT_THROW(read_page(reader, unsound), Error);
}

}  // namespace
}  // namespace sightline::pack
