// Occluders must hide much, and never anything that would show.

#include "studio.hpp"

namespace sightline::test {
namespace {

using Occluders = OnEveryPath;
DRAW_ON_EVERY_PATH(Occluders);

constexpr const char* marked = R"({"sightline_occluder": true})";

/// A wall across z = -5 with a gap from `gap_left` to `gap_right`, and 201 posts in a row behind it.
Boxes wall_with_gap(float gap_left, float gap_right) {
  Boxes level;
  level.add("left", {-15, -8, -5.2}, {gap_left, 8, -5});
  level.add("right", {gap_right, -8, -5.2}, {15, 8, -5});
  for (int i = -100; i <= 100; ++i)
    level.add("post " + std::to_string(i), {i * 0.2 - 0.1, -1, -20.2}, {i * 0.2 + 0.1, 1, -20});
  return level;
}

View straight_ahead(VkExtent2D extent = small_picture) { return view_of({0, 0, 0}, {0, 0, -1}, extent); }

/// Draws with occluders, checks that against the picture without them, and returns it.
host::Picture draw_checked(Studio& studio, const View& view) {
  const host::Picture all = studio.draw_unculled(view);
  studio.settings().occlusion = Occlusion::always;
  host::Picture picture = studio.draw(view);
  EXPECT_EQ(count_differences(picture, all), 0);
  return picture;
}

TEST_P(Occluders, HideWhatIsBehindThemButNotWhatShowsThroughANarrowGap) {
  // The gap is half a pixel wide.
  for (const VkExtent2D extent : {small_picture, VkExtent2D{131, 77}, VkExtent2D{65, 193}, VkExtent2D{7, 3}}) {
    const float pixel_m = 5 * 1.155F / float(extent.height);
    Studio studio(wall_with_gap(0, pixel_m / 2), {GetParam(), Shading::ids, extent});
    studio.settings().lod_error_pixels = 0;
    draw_checked(studio, straight_ahead(extent));
    EXPECT_GT(studio.stats.pieces, 2);
    if (extent.width > 8) {
      EXPECT_LT(studio.stats.pieces, 60);
    }
  }
}

TEST_P(Occluders, KeepALargeObjectThatShowsThroughAnOpeningAtTheEdge) {
  Boxes level = wall_with_gap(4.7, 6);
  level.add("hill", {-300, -100, -101}, {300, 100, -100});
  Studio studio(level, {GetParam(), Shading::ids});
  EXPECT_GT(count_pixels_of(draw_checked(studio, straight_ahead()), studio.piece("hill")), 0);
  EXPECT_LT(studio.stats.pieces, 40);
}

TEST_P(Occluders, WorkForAnOrthographicCamera) {
  Studio studio(wall_with_gap(2, 3), {GetParam(), Shading::ids});
  EXPECT_GT(count_pixels_of(draw_checked(studio, {{}, orthographic(10, 6, 0.1, 100)}), studio.piece("post 12")), 0);
  EXPECT_LT(studio.stats.pieces, 25);
}

TEST_P(Occluders, MayCrossTheNearPlane) {
  Boxes level = wall_with_gap(-14, 14);
  level.add("side", {0.02, -8, -4}, {0.04, 8, 4});
  Studio studio(level, {GetParam(), Shading::ids});
  const host::Picture picture = draw_checked(studio, straight_ahead());
  // The near plane cuts the wall away beyond a fifth of the way to the right.
  EXPECT_GT(count_pixels_of(picture, studio.piece("post 80")) + count_pixels_of(picture, studio.piece("post 81")), 0);
  EXPECT_GT(count_pixels_of(picture, studio.piece("side")), 0);
}

TEST_P(Occluders, KeepWhatOnlyOneEyeSees) {
  Studio studio(wall_with_gap(0.9, 1.1), {GetParam(), Shading::ids, {480, 288}, 2});
  studio.settings().occlusion = Occlusion::always;
  studio.draw(std::array{view_of({-1, 0, 0}, {-1, 0, -1}), view_of({1, 0, 0}, {1, 0, -1})});
  for (const auto& [eye, post] : {std::pair{0U, "post 35"}, {1U, "post 5"}}) {
    EXPECT_GT(count_pixels_of(studio.offscreen.picture(eye), studio.piece(post)), 0);
    EXPECT_EQ(count_pixels_of(studio.offscreen.picture(1 - eye), studio.piece(post)), 0);
  }
  EXPECT_LT(studio.stats.pieces, 60);
}

TEST_P(Occluders, LagBehindNeitherATeleportNorBeingToggled) {
  Studio studio(wall_with_gap(0, 0), {GetParam(), Shading::ids, {480, 288}});
  studio.settings().occlusion = Occlusion::always;
  studio.draw(straight_ahead());
  const auto next_frame_shows_post = [&](const View& view) {
    studio.offscreen.submit({&view, 1});
    return count_pixels_of(studio.offscreen.picture(), studio.piece("post -9")) > 0;
  };
  EXPECT_TRUE(next_frame_shows_post(view_of({0, 0, -6}, {0, 0, -7})));
  const std::array wall{studio.model("left")};
  for (int frame = 0; frame < 6; ++frame) {
    studio.world.show_models(wall, frame % 2 == 0).value();
    EXPECT_EQ(next_frame_shows_post(straight_ahead()), frame % 2 == 1);
    EXPECT_EQ(studio.offscreen.finish().pieces == 2, frame % 2 == 0);
  }
}

/// A card that fills the view at z = -5, and boxes half a metre and three metres behind it.
Boxes behind_a_card(const samples::MaterialDef& material, bool faces_away, const std::string& extras = {}) {
  Boxes level;
  const samples::Mesh card = samples::quad({0, 0, -5}, {faces_away ? -8 : 8, 0, 0}, {0, 8, 0});
  level.add_node({.name = "card", .mesh = level.add_mesh(card, level.add_material(material)), .extras = extras});
  level.add("close", {-1, -0.5, -6}, {-0.1, 0.5, -5.5});
  level.add("distant", {0.1, -0.5, -9}, {1, 0.5, -8});
  return level;
}

uint32_t pieces_kept(Studio& studio) {
  studio.settings().occlusion = Occlusion::always;
  studio.draw(straight_ahead());
  return studio.stats.pieces;
}

TEST(AutomaticOccluders, AreOnlyWhatTheRendererShowsAsOpaque) {
  const auto kept = [](const samples::MaterialDef& material, bool faces_away) {
    Studio studio(behind_a_card(material, faces_away), {});
    return pieces_kept(studio);
  };
  EXPECT_EQ(kept({}, false), 2);
  EXPECT_EQ(kept({}, true), 3);
  EXPECT_EQ(kept({.base_color = {1, 1, 1, 0.4}, .alpha_mode = samples::AlphaMode::blend}, false), 3);
  EXPECT_EQ(kept({.base_color = {1, 1, 1, 0.4}, .alpha_mode = samples::AlphaMode::mask}, false), 3);
}

TEST(MarkedOccluders, HideFromBothSidesWhateverTheirMaterialBeyondTheMargin) {
  Studio studio(behind_a_card({.base_color = {1, 1, 1, 0.4}, .alpha_mode = samples::AlphaMode::blend}, true, marked),
                {});
  studio.settings().automatic_occluders = false;
  EXPECT_EQ(pieces_kept(studio), 2);
  studio.settings().occlusion_margin_m = 0.2;
  EXPECT_EQ(pieces_kept(studio), 1);
  studio.settings().occlusion_margin_m = 4;
  EXPECT_EQ(pieces_kept(studio), 3);
}

TEST(RegisteredOccluders, StayWhereTheyWereRegisteredAndAreNotDrawn) {
  Studio studio(behind_a_card({}, false), {.shading = Shading::ids});
  studio.settings().automatic_occluders = false;
  EXPECT_EQ(pieces_kept(studio), 3);

  const std::array card{studio.model("card")};
  const std::array occluder{studio.world.add_occluder(card[0]).value()};
  studio.world.move_models(card, std::array{Transform{.origin = {0, 100, 0}}}).value();
  EXPECT_EQ(pieces_kept(studio), 1);
  EXPECT_GT(count_pixels_of(studio.offscreen.picture(), studio.piece("close")), 0);

  studio.world.remove_models(occluder).value();
  EXPECT_EQ(pieces_kept(studio), 2);
}

TEST(Occlusion, SkipsItselfWhereThereIsLittleToHide) {
  Studio studio(wall_with_gap(0, 0), {});
  studio.draw(straight_ahead());
  EXPECT_EQ(studio.stats.occluder_draw_calls, 0);
}

TEST_P(Occluders, AreDrawnByDefaultWhereTheyPayAndRestWhereTheyDoNot) {
  const auto crowd_behind = [](float gap) {
    Boxes level = wall_with_gap(-gap, gap);
    const auto ball = level.add_mesh(samples::sphere(0.5, 24));
    for (int i = 0; i < 400; ++i) {
      level.add_node(
          {.mesh = ball, .translation = {i % 20 - 10, 2, -30 - i / 20}, .extras = R"({"sightline_lod": false})"});
    }
    return level;
  };
  const View view = straight_ahead({320, 192});
  Studio closed(crowd_behind(0.05), {GetParam(), Shading::ids, {320, 192}});
  const host::Picture all = closed.draw_unculled(view);
  const uint64_t all_triangles = closed.stats.triangles;
  EXPECT_EQ(count_differences(closed.draw(view), all), 0);
  EXPECT_LT(closed.stats.triangles, all_triangles / 5);
  EXPECT_GT(closed.stats.occluded_pieces, 300);

  Studio open(crowd_behind(4), {GetParam(), Shading::ids, {320, 192}});
  open.draw(view);
  EXPECT_EQ(open.stats.occluder_draw_calls, 1);
  open.draw(view);
  EXPECT_EQ(open.stats.occluder_draw_calls, 0);
}

TEST(Occlusion, ShowsItsDepthInACornerWithAnAdjustablePower) {
  Studio studio(wall_with_gap(0, 15 - 0.1), {.occluder_overlay = true});
  studio.settings().occlusion = Occlusion::always;
  // The wall is at 5 m and the near plane at 0.1 m: a depth of 0.98.
  EXPECT_NEAR(color_at(studio.draw(straight_ahead()), 0.05, 0.15)[0], 255 * std::pow(0.98, 64), 2);
  EXPECT_EQ(color_at(studio.offscreen.picture(), 0.3, 0.05)[0], 255);
  studio.settings().occluder_overlay_power = 1;
  EXPECT_NEAR(color_at(studio.draw(straight_ahead()), 0.05, 0.15)[0], 255 * 0.98, 2);
}

}  // namespace
}  // namespace sightline::test
