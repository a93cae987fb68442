#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "sightline/inspect.hpp"
#include "support/levels.hpp"
#include "verify/eyes.hpp"

namespace sightline {
namespace {

struct InspectorTest : testing::Test {
  static const std::vector<std::byte>& rooms() {
    static const std::vector<std::byte> pack = test::bake(test::two_rooms().glb(), test::Bake::with_visibility);
    return pack;
  }

  test::OpenWorld open{rooms()};
  Inspector inspector = Inspector::open(memory_source("rooms.sight", rooms())).value();
};

RC_GTEST_FIXTURE_PROP(InspectorTest, RandomEyesHaveTheCellsAndSetsThatTheWorldGives, (uint64_t seed)) {
  const Point eye = verify::random_eyes(inspector, 1, seed).at(0);
  open.look_from(eye);
  const uint32_t cell = open.world.cell(open.pack).value();
  RC_ASSERT(inspector.find_cell(eye).value().value() == cell);
  const auto [min, max] = inspector.read_cell_bounds(cell).value();
  for (size_t axis = 0; axis < 3; ++axis) RC_ASSERT(min[axis] <= eye[axis] && eye[axis] <= max[axis]);

  std::vector<uint32_t> listed;
  const std::span<const VisiblePiece> visible = open.world.visible_pieces(open.pack).value();
  for (const VisiblePiece& piece : visible) listed.push_back(piece.piece);
  std::ranges::sort(listed);
  std::vector<uint32_t> set;
  inspector.read_set(cell, set).value();
  RC_ASSERT(set == listed);
}

TEST_F(InspectorTest, RandomEyesFollowTheSeedAndFillBothRooms) {
  const std::vector<Point> eyes = verify::random_eyes(inspector, 1000, 1);
  EXPECT_EQ(eyes.size(), 1000U);
  EXPECT_EQ(eyes, verify::random_eyes(inspector, 1000, 1));
  EXPECT_NE(eyes, verify::random_eyes(inspector, 1000, 2));
  EXPECT_NEAR(double(std::ranges::count_if(eyes, [](const Point& eye) { return eye[0] < 0; })), 500, 60);
}

TEST_F(InspectorTest, ReadsTheTrianglesThatTheWorldDoes) {
  const uint32_t piece = open.piece("west crate");
  const MeshSurface surface = inspector.read_mesh(inspector.contents().pieces[piece].mesh).value();
  const Triangles triangles = open.world.read_triangles(open.pack, piece).value();
  EXPECT_EQ(surface.indices.size(), 36U);
  EXPECT_EQ(surface.indices, triangles.indices);
  EXPECT_TRUE(std::ranges::equal(surface.vertices, triangles.positions, {}, &MeshSurface::Vertex::position));
}

TEST_F(InspectorTest, RefusesWhatThePackLacks) {
  const PackContents& contents = inspector.contents();
  EXPECT_EQ(inspector.read_cell_bounds(contents.cells).error().code(), ErrorCode::invalid_argument);
  EXPECT_EQ(inspector.read_mesh(contents.meshes).error().code(), ErrorCode::invalid_argument);
  EXPECT_EQ(inspector.read_alpha(contents.textures.size()).error().code(), ErrorCode::invalid_argument);
  EXPECT_EQ(inspector.find_cell({100, 0, 0}).value(), std::nullopt);
  EXPECT_THAT(Inspector::open(memory_source("empty", {})).error().what(), testing::HasSubstr("not a Sightline pack"));
}

}  // namespace
}  // namespace sightline
