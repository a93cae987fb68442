#include <gmock/gmock.h>

#include "support/levels.hpp"

namespace sightline::test {
namespace {

struct Models : testing::Test, OpenWorld {
  Models() : OpenWorld(bake(two_rooms().glb(), Bake::with_visibility)) { look_from(west_eye); }

  bool lists(std::string_view name) {
    return std::ranges::count(world.visible_pieces(pack).value(), node(name), &VisiblePiece::node) > 0;
  }
  Transform home(std::string_view name) { return world.read_node(pack, node(name)).value().world_from_node; }
  Result<> move(Model moved, const Transform& to) { return world.move_models({&moved, 1}, {&to, 1}); }
};

TEST_F(Models, AHiddenWallSetsAsideTheSetsThatReliedOnItUntilItIsBack) {
  const std::array wall{model("wall")};
  world.show_models(wall, false).value();
  EXPECT_FALSE(world.cell(pack));
  EXPECT_TRUE(lists("east crate"));
  EXPECT_FALSE(lists("wall"));

  world.show_models(wall, true).value();
  EXPECT_TRUE(world.cell(pack));
  EXPECT_FALSE(lists("east crate"));
}

TEST_F(Models, SoDoesAMovedWall) {
  Transform raised = home("wall");
  raised.origin[1] += 2;
  move(model("wall"), raised).value();
  EXPECT_TRUE(lists("east crate"));
  EXPECT_NEAR(world.piece_info(pack, piece("wall")).value().bounds.min[1], 2, 1e-5);

  move(model("wall"), home("wall")).value();
  EXPECT_FALSE(lists("east crate"));
}

TEST_F(Models, AChangeOutOfSightLeavesTheSetInUse) {
  world.remove_models(std::array{model("east end wall")}).value();
  Transform moved = home("east crate");
  moved.origin[0] = -3;
  move(model("east crate"), moved).value();
  EXPECT_TRUE(world.cell(pack));
  EXPECT_TRUE(lists("east crate"));
}

TEST_F(Models, WhatIsRemovedStaysRemoved) {
  const std::array wall{model("wall")};
  world.remove_models(wall).value();
  EXPECT_FALSE(world.show_models(wall, true));
  world.show_models(std::array{model("wall")}, true).value();
  EXPECT_FALSE(lists("wall"));
}

TEST_F(Models, ABadBatchChangesNothing) {
  EXPECT_FALSE(world.show_models(std::array{model("wall"), Model{}}, false));
  EXPECT_FALSE(move(model("wall"), {.origin = {0, NAN, 0}}));
  EXPECT_FALSE(move(model("wall"), {.origin = {0, 3e6, 0}}));
  EXPECT_FALSE(world.move_models(std::array{model("wall")}, {}));
  EXPECT_FALSE(world.set_material_factors(pack, 0, {.metallic = NAN}));
  EXPECT_TRUE(world.cell(pack));
}

TEST_F(Models, GoWithTheirPack) {
  const std::vector<Model> copies = world.add_models(model("wall"), std::vector<Transform>(100)).value();
  world.close(pack).value();
  EXPECT_FALSE(move(copies.back(), {}));
}

TEST(Model, MovesItsDescendantsWithIt) {
  Boxes level;
  const samples::NodeId table = level.add_node({.name = "table", .translation = {10, 0, 0}, .scale = glm::vec3(2)});
  level.add_node({.name = "cup", .parent = table, .mesh = level.add_mesh(samples::box()), .translation = {1, 1, 0}});
  OpenWorld open(bake(level.glb(), Bake::quick));

  const Transform quarter_turn{{0, 0, -1}, {0, 1, 0}, {1, 0, 0}, {0, 0, 5}};
  open.world.move_models(std::array{open.model("table")}, {&quarter_turn, 1}).value();
  const Transform cup = open.world.piece_info(open.pack, open.piece("cup")).value().world_from_mesh;
  EXPECT_EQ(cup.origin, (Point{0, 1, 4}));
  EXPECT_EQ(cup.x_axis, quarter_turn.x_axis);
  EXPECT_THAT(open.world.find_node(open.pack, "saucer").error().what(), testing::HasSubstr("no node named \"saucer\""));
}

}  // namespace
}  // namespace sightline::test
