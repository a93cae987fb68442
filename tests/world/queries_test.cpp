#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <bit>

#include "base/math.hpp"
#include "sightline/renderer.hpp"
#include "support/levels.hpp"

namespace sightline::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Not;

std::vector<std::string> visible_names(OpenWorld& open) {
  std::vector<std::string> names;
  const std::span<const VisiblePiece> pieces = open.world.visible_pieces(open.pack).value();
  for (const VisiblePiece& piece : pieces) names.push_back(open.world.read_node(open.pack, piece.node).value().name);
  return names;
}

TEST(VisiblePieces, AreThoseOfTheEyesRoom) {
  OpenWorld open(bake(two_rooms().glb(), Bake::with_visibility));
  open.look_from(west_eye);
  EXPECT_THAT(visible_names(open), AllOf(Contains("west crate"), Contains("wall"), Not(Contains("east crate"))));
  open.look_from(east_eye);
  EXPECT_THAT(visible_names(open), AllOf(Contains("east crate"), Not(Contains("west crate"))));
}

TEST(VisiblePieces, AreThoseOfBothEyes) {
  OpenWorld open(bake(two_rooms().glb(), Bake::with_visibility));
  open.world.update(std::array{west_eye, east_eye}).value();
  EXPECT_TRUE(open.world.cell(open.pack));
  EXPECT_THAT(visible_names(open), AllOf(Contains("west crate"), Contains("east crate")));
}

TEST(VisiblePieces, AreAllPiecesForAnEyeOutsideTheBakedSpace) {
  OpenWorld open(bake(two_rooms().glb(), Bake::with_visibility));
  for (const Point& eye : {Point{0, 1.6, 0}, Point{-2.5, 40, 0.5}, Point{500, 1.6, 0}}) {
    open.look_from(eye);
    EXPECT_FALSE(open.world.cell(open.pack));
    EXPECT_EQ(visible_names(open).size(), 13);
  }
  EXPECT_FALSE(open.world.update(std::vector<Point>(1, {NAN, 0, 0})));
}

TEST(VisiblePieces, AlwaysIncludeDynamicOnes) {
  Boxes level = two_rooms();
  level.add("cart", {4, 0, 1}, {5, 1, 2}, {}, R"({"sightline_dynamic": true})");
  OpenWorld open(bake(level.glb(), Bake::with_visibility));
  open.look_from(west_eye);
  EXPECT_THAT(visible_names(open), Contains("cart").Times(1));
}

TEST(VisiblePieces, AreNotHiddenByWhatSways) {
  const auto seen_from_the_west = [](const std::string& extras) {
    Boxes level = two_rooms();
    level.add("curtain", {-5.1, 0, -3}, {-5, 3, 3}, {}, extras);
    level.add("safe", {-5.8, 0, 0}, {-5.4, 1, 1});
    level.add("plant", {5, 0, 1}, {5.5, 2, 1.5}, {}, extras);
    OpenWorld open(bake(level.glb(), Bake::with_visibility));
    open.look_from({-1, 1.6, 0.5});
    return visible_names(open);
  };
  EXPECT_THAT(seen_from_the_west(""), Not(Contains("safe")));
  EXPECT_THAT(seen_from_the_west(R"({"sightline_sway": true})"),
              AllOf(Contains("safe"), Contains("curtain"), Not(Contains("plant"))));
}

TEST(VisiblePieces, ComeInDrawOrder) {
  Boxes level;
  level.add("floor", {-2, -0.1, -30}, {2, 0, 2});
  const auto glass = level.material({1, 1, 1, 0.3}, samples::AlphaMode::blend);
  level.add("near glass", {-1, 0, -4.1}, {1, 2, -4}, glass);
  level.add("far post", {1, 0, -25.1}, {1.1, 2, -25});
  level.add("far glass", {-1, 0, -8.1}, {1, 2, -8}, glass);
  level.add("near post", {-1, 0, -3.1}, {-0.9, 2, -3});
  OpenWorld open(bake(level.glb(), Bake::with_visibility));
  open.look_from({0.5, 1.6, 0.5});
  ASSERT_TRUE(open.world.cell(open.pack));
  EXPECT_THAT(visible_names(open), testing::ElementsAre("near post", "floor", "far post", "far glass", "near glass"));
}

RC_GTEST_PROP(Sectors, NeverCullAPieceThatIsInView, ()) {
  static const std::vector<std::byte> bytes = bake(two_rooms().glb(), Bake::with_visibility);
  OpenWorld open(bytes);
  const auto between = [](double low, double high) {
    return low + (high - low) * *rc::gen::resize(100, rc::gen::inRange(0, 1000)) / 1000;
  };
  const Point eye{between(-5, -1), 1.6, between(0, 2)};
  const Transform view = look_at(eye, {between(-20, 20), between(-10, 10), between(-20, 20)});
  constexpr float fov = 1;
  open.look_from(eye);

  const mat4 clip_from_view = std::bit_cast<mat4>(perspective(fov, 1.5));
  const std::span<const VisiblePiece> pieces = open.world.visible_pieces(open.pack).value();
  for (const VisiblePiece& piece : pieces) {
    const WorldBox box = from_api(open.world.piece_info(open.pack, piece.piece).value().bounds);
    const vec3 point = mix(box.min, box.max, dvec3(between(0, 1), between(0, 1), between(0, 1))) - from_api(eye);
    const vec4 clip = clip_from_view * vec4(point * from_api(view).linear, 1);
    if (std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w)
      RC_ASSERT((piece.sectors & sectors_in_view(view, fov, 1.5)) != 0);
  }
}

TEST(Sectors, CullWhatIsBehindAndKeepWhatIsAboveOrBelow) {
  OpenWorld open(bake(two_rooms().glb(), Bake::with_visibility));
  open.look_from(west_eye);
  const Sectors looking_east = sectors_in_view(look_at(west_eye, east_eye), 1, 1);
  EXPECT_EQ(looking_east, 0b1000'0001);
  EXPECT_EQ(sectors_in_view(look_at({0, 0, 0}, {0.1, -1, 0}), 1, 1), 0xff);

  const std::span<const VisiblePiece> pieces = open.world.visible_pieces(open.pack).value();
  const auto sectors_of = [&](const char* name) {
    return std::ranges::find(pieces, open.node(name), &VisiblePiece::node)->sectors;
  };
  EXPECT_EQ(sectors_of("west end wall") & looking_east, 0);
  EXPECT_EQ(sectors_of("west floor"), 0xff);
}

TEST(Boxes, AreHiddenOnlyWhereTheBakeKnowsIt) {
  Boxes level = two_rooms();
  OpenWorld open(bake(level.glb(), Bake::with_visibility));
  const auto avatar_at = [](double x, double z) { return Bounds{{x - 0.3, 0.1, z - 0.3}, {x + 0.3, 1.8, z + 0.3}}; };
  open.look_from(west_eye);
  EXPECT_TRUE(open.world.may_be_visible(avatar_at(-4, 1)));
  EXPECT_FALSE(open.world.may_be_visible(avatar_at(4.5, 1)));
  EXPECT_TRUE(open.world.may_be_visible(avatar_at(300, 1)));

  open.world.show_models(std::array{open.model("wall")}, false).value();
  EXPECT_TRUE(open.world.may_be_visible(avatar_at(4.5, 1)));
}

TEST(Triangles, OfAPieceAreItsFullDetail) {
  const samples::Mesh ball = samples::sphere(2, 48);
  Boxes level;
  level.add_node({.name = "ball", .mesh = level.add_mesh(ball), .translation = {5, 0, 0}});
  const OpenWorld open(bake(level.glb(), Bake::quick));

  const auto area_of = [](const auto& positions, const std::vector<uint32_t>& indices) {
    double area = 0;
    for (size_t i = 0; i < indices.size(); i += 3) {
      const auto corner = [&](size_t n) { return std::bit_cast<vec3>(positions[indices[i + n]]); };
      area += dot(cross(corner(1) - corner(0), corner(2) - corner(0)), normalize(corner(0)));
    }
    return area;
  };
  const Triangles triangles = open.world.read_triangles(open.pack, open.piece("ball")).value();
  const PieceInfo info = open.world.piece_info(open.pack, open.piece("ball")).value();
  EXPECT_EQ(triangles.indices.size(), 3 * info.triangles);
  EXPECT_NEAR(area_of(triangles.positions, triangles.indices), area_of(ball.positions, ball.indices), 0.01);
  EXPECT_EQ(info.world_from_mesh.origin, (Point{5, 0, 0}));
  EXPECT_FALSE(open.world.read_triangles(open.pack, 1));
}

}  // namespace
}  // namespace sightline::test
