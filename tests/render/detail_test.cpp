// The choice of detail: cluster LOD, authored groups, proxies and the triangle budget.

#include "studio.hpp"

namespace sightline::test {
namespace {

using Detail = OnEveryPath;
DRAW_ON_EVERY_PATH(Detail);

Boxes one_ball(const std::string& extras = {}) {
  Boxes level;
  level.add_node({.name = "ball",
                  .mesh = level.add_mesh(samples::sphere(1, 96), level.material({0.8, 0.2, 0.2, 1})),
                  .extras = extras});
  return level;
}

/// 32 x 32 balls, 2 m apart.
Boxes field_of_balls() {
  Boxes level;
  const auto ball = level.add_mesh(samples::sphere(1.2, 16), level.material({0.8, 0.2, 0.2, 1}));
  for (int i = 0; i < 1024; ++i)
    level.add_node({.name = std::to_string(i), .mesh = ball, .translation = {i % 32 * 2, 0, i / 32 * 2}});
  return level;
}

uint64_t triangles_from(Studio& studio, double distance_m) {
  studio.draw(view_of({0, 0, distance_m}, {0, 0, 0}));
  return studio.stats.triangles;
}

TEST_P(Detail, FallsWithDistanceAndStaysCloseToTheReference) {
  Studio studio(one_ball(), {.path = GetParam(), .extent = {320, 192}});
  uint64_t nearer = std::numeric_limits<uint64_t>::max();
  for (const double distance_m : {2.5, 8.0, 30.0}) {
    const View view = view_of({0, 0, distance_m}, {0, 0, 0});
    studio.settings().lod_error_pixels = 0;
    const host::Picture reference = studio.draw(view);
    const uint64_t full = studio.stats.triangles;
    studio.settings().lod_error_pixels = 1;
    // Only pixels on the outline may differ much; it is about 1,100 / distance pixels long.
    EXPECT_LT(count_differences(studio.draw(view), reference, 40), 1100 / distance_m);
    EXPECT_LT(studio.stats.triangles, std::min(full, nearer));
    nearer = studio.stats.triangles;
  }
}

TEST(Lod, TheFarEndOfOneObjectIsCoarserAndNoCrackOpens) {
  // The inside of a long tube fills the view, so any crack would show the sky.
  std::vector<glm::vec2> profile{{0, 15}};
  for (int i = 150; i >= 0; --i) profile.emplace_back(0.5 + 0.02 * std::sin(i), i * 0.1);
  Boxes level;
  level.add_node({.mesh = level.add_mesh(samples::lathe(profile, 48))});
  Studio studio(level, {.shading = Shading::lod, .extent = {320, 320}});
  const host::Picture picture = studio.draw(view_of({0, 0.1, 0}, {0, 15, 0}, {320, 320}));

  EXPECT_EQ(std::ranges::count(picture.pixels, 0xff000000), 0);
  const auto coarseness = [&](double x) { return double(color_at(picture, x)[0]) / color_at(picture, x)[1]; };
  EXPECT_GT(coarseness(0.535), coarseness(0.99) + 0.2);
}

TEST(Lod, IsTurnedOffByMarkOrThroughTheApi) {
  Studio marked(one_ball(R"({"sightline_lod": false})"), {});
  Studio plain(one_ball(), {});
  const uint64_t coarse = triangles_from(plain, 50);
  const uint64_t full = triangles_from(marked, 50);
  EXPECT_GT(full, 10 * coarse);

  const std::array ball{plain.model("ball")};
  plain.world.set_lod(ball, false).value();
  EXPECT_GT(triangles_from(plain, 50), 10 * coarse);
  plain.world.set_lod(ball, true).value();
  EXPECT_EQ(triangles_from(plain, 50), coarse);
}

TEST(Lod, APieceUnderAPixelCostsNothing) {
  Studio studio(one_ball(), {});
  EXPECT_EQ(triangles_from(studio, 2000), 0);
  studio.settings().lod_error_pixels = 0;
  EXPECT_GT(triangles_from(studio, 2000), 0);
}

TEST(Lod, OneMemberOfAnAuthoredGroupShowsAtATime) {
  Boxes level;
  const auto statue = level.add_node({.name = "statue"});
  level.add_node({.name = "statue_LOD0", .parent = statue, .mesh = level.add_mesh(samples::sphere(1, 32))});
  level.add_node({.name = "statue_LOD1", .parent = statue, .mesh = level.add_mesh(samples::sphere(1, 6))});
  Studio studio(level, {.shading = Shading::ids, .extent = {640, 384}});
  for (const auto& [distance_m, name] : {std::pair{2.0, "statue_LOD0"}, {120.0, "statue_LOD1"}}) {
    EXPECT_GT(count_pixels_of(studio.draw(view_of({0, 0, distance_m}, {0, 0, 0})), studio.piece(name)), 0) << name;
    EXPECT_EQ(studio.stats.pieces, 1);
  }
  const std::span<const VisiblePiece> listed = studio.world.visible_pieces(studio.pack).value();
  EXPECT_EQ(std::ranges::count(listed, true, &VisiblePiece::coarser_lod), 1);

  studio.world.set_lod(std::array{studio.model("statue")}, false).value();
  EXPECT_GT(count_pixels_of(studio.draw(view_of({0, 0, 120}, {0, 0, 0})), studio.piece("statue_LOD0")), 0);
  EXPECT_EQ(studio.stats.pieces, 1);
}

TEST_P(Detail, ProxiesStandInForADistrictUntilSomethingInItChanges) {
  Studio studio(field_of_balls(), {GetParam()});
  const View view = view_of({31, 250, 200}, {31, 0, 31});
  const host::Picture far = studio.draw(view);
  const uint32_t pieces = studio.stats.pieces;
  EXPECT_LT(pieces, 64);
  EXPECT_GT(color_at(far)[0], color_at(far)[2] + 40);

  const std::array ball{studio.model("500")};
  studio.world.show_models(ball, false).value();
  studio.draw(view);
  EXPECT_GT(studio.stats.pieces, pieces + 16);
  EXPECT_LT(studio.stats.pieces, 512) << "the other proxies must stay";

  studio.world.show_models(ball, true).value();
  studio.world.move_models(ball, std::array{Transform{.origin = {31, 250, 190}}}).value();
  studio.world
      .move_models(ball, std::array{studio.world.read_node(studio.pack, studio.node("500")).value().world_from_node})
      .value();
  EXPECT_EQ(count_differences(studio.draw(view), far), 0);
  EXPECT_EQ(studio.stats.pieces, pieces);
}

TEST(TriangleBudget, ComesToRestEvenWhereOneStepOfLodHalvesTheCount) {
  Studio studio(one_ball(), {});
  const View view = view_of({0, 0, 3}, {0, 0, 0});
  for (const uint32_t budget : {300, 250, 200, 150, 100, 60}) {
    studio.settings().triangle_budget = budget;
    std::vector<float> errors;
    for (int frame = 0; frame < 70; ++frame) {
      studio.offscreen.submit({&view, 1});
      if (frame % 2 == 1) errors.push_back(studio.offscreen.finish().lod_error_pixels);
    }
    EXPECT_EQ(std::count(errors.end() - 10, errors.end(), errors.back()), 10) << budget;
    EXPECT_LE(studio.offscreen.finish().triangles, budget);
  }
}

TEST(TriangleBudget, CoarsensInSmallStepsAndGivesTheDetailBack) {
  Studio studio(field_of_balls(), {.extent = {320, 192}});
  const View view = view_of({31, 12, 70}, {31, 0, 40});
  studio.draw(view);
  const uint64_t unlimited = studio.stats.triangles;

  studio.settings().triangle_budget = unlimited / 2;
  studio.offscreen.submit({&view, 1});
  studio.offscreen.finish();
  studio.offscreen.submit({&view, 1});
  EXPECT_NEAR(studio.offscreen.finish().lod_error_pixels, 1.1, 0.01);
  studio.draw(view);
  EXPECT_LE(studio.stats.triangles, unlimited / 2);
  EXPECT_GT(studio.stats.triangles, unlimited / 4);

  studio.settings().triangle_budget = unlimited * 2;
  studio.draw(view);
  EXPECT_EQ(studio.stats.triangles, unlimited);
}

}  // namespace
}  // namespace sightline::test
