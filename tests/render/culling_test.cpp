// Culling must change no pixel.

#include <random>

#include "studio.hpp"

namespace sightline::test {
namespace {

using Culling = OnEveryPath;
DRAW_ON_EVERY_PATH(Culling);

/// A roofed grid of rooms with doorways, windows of glass and a ball in each room.
Boxes house(int rooms) {
  constexpr float side = 5;
  Boxes level;
  std::mt19937 random(3);
  const auto glass = level.material({0.5, 0.7, 1, 0.4}, samples::AlphaMode::blend);
  const auto ball = level.add_mesh(samples::sphere(0.4, 12));
  const auto add_wall = [&](glm::vec3 corner, glm::vec3 along, bool is_outer) {
    const glm::vec3 thick = glm::vec3(0.1, 0, 0.1) - along * 0.1F;
    const auto part = [&](float from, float to, std::optional<samples::MaterialId> material = {}) {
      level.add("", corner + along * from - thick, corner + along * to + thick + glm::vec3(0, 3, 0), material);
    };
    const auto opening = float(1 + random() % 3);
    part(0, opening);
    part(opening + 1, side);
    if (is_outer || random() % 3 == 0) part(opening, opening + 1, is_outer ? std::nullopt : std::optional(glass));
  };
  for (int i = 0; i <= rooms; ++i) {
    for (int j = 0; j < rooms; ++j) {
      const glm::vec3 corner = glm::vec3(i, 0, j) * side;
      add_wall(corner, {0, 0, 1}, i % rooms == 0);
      add_wall({corner.z, 0, corner.x}, {1, 0, 0}, i % rooms == 0);
      if (i == rooms) continue;
      level.add("", corner - glm::vec3(0, 0.2, 0), corner + glm::vec3(side, 0, side));
      level.add("", corner + glm::vec3(0, 3, 0), corner + glm::vec3(side, 3.2, side));
      level.add_node({.mesh = ball, .translation = corner + glm::vec3(1, 0.4, 1)});
    }
  }
  return level;
}

TEST_P(Culling, BakedSetsShowTheSameIdsFromEyesThatTheBakeNeverSampled) {
  Studio studio(bake(house(4).glb(), Bake::with_visibility), {GetParam(), Shading::ids});
  std::mt19937 random(7);
  const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
  constexpr int eyes = 24;
  int eyes_in_cells = 0;
  uint64_t candidates = 0;
  for (int i = 0; i < eyes; ++i) {
    const Point eye{5 * (i % 4) + between(0.5, 4.5), between(1.2, 1.9), 5 * (i / 4 % 4) + between(0.5, 4.5)};
    const View view = view_of(eye, {between(0, 20), 1.5, between(0, 20)});
    const host::Picture all = studio.draw_unculled(view);
    EXPECT_EQ(count_differences(studio.draw(view), all), 0) << "eye " << i;
    eyes_in_cells += studio.world.cell(studio.pack).has_value();
    candidates += studio.stats.candidates;
  }
  EXPECT_GE(eyes_in_cells, eyes * 3 / 4);
  EXPECT_LT(candidates / eyes, studio.world.info(studio.pack).value().pieces * 2 / 3);
}

TEST_P(Culling, ABakedPackAndAnUnbakedOneGiveTheSamePicture) {
  const std::vector<std::byte> level = house(2).glb();
  const View view = view_of({2.6, 1.7, 3.1}, {9, 1, 7});
  Studio baked(bake(level, Bake::with_visibility), {GetParam()});
  EXPECT_EQ(count_differences(baked.draw(view), Studio(bake(level, Bake::quick), {GetParam()}).draw(view)), 0);
  EXPECT_TRUE(baked.world.cell(baked.pack));
}

TEST_P(Culling, FrustaConesAndOccludersChangeNoPixelOfARandomScene) {
  Studio studio(clutter(1, 500), {GetParam(), Shading::ids});
  studio.settings().occlusion = Occlusion::always;
  std::mt19937 random(2);
  const auto point = [&] {
    return Point{double(random() % 24) - 12, double(random() % 24) - 12, double(random() % 24) - 12.5};
  };
  for (int i = 0; i < 8; ++i) {
    View view = view_of(point(), {0, 0, 0});
    if (i % 4 == 3) view.clip_from_view = orthographic(20, 12, 0.5, 15);
    const host::Picture all = studio.draw_unculled(view);
    const uint64_t all_triangles = studio.stats.triangles;
    EXPECT_EQ(count_differences(studio.draw(view), all), 0) << "view " << i;
    EXPECT_LT(studio.stats.triangles, all_triangles);
  }
}

TEST_P(Culling, AnOrthographicViewDoesNotUseTheEyesSet) {
  Studio studio(bake(two_rooms().glb(), Bake::with_visibility), {GetParam(), Shading::ids});
  const View from_inside{look_at(west_eye, {4, 0.4, -1.6}), orthographic(8, 5, 4, 20)};
  EXPECT_GT(count_pixels_of(studio.draw(from_inside), studio.piece("east crate")), 0);
}

TEST_P(Culling, EachEyeOfAStereoFrameSeesWhatItWouldAlone) {
  const std::vector<std::byte> pack = bake(clutter(4, 300).glb(), Bake::quick);
  const std::array eyes{View{look_at({-0.5, 0, 5}, {-2, 0, 0}), perspective(-0.9, 0.6, -0.5, 0.45, 0.1)},
                        View{look_at({0.5, 0, 5}, {2, 0, 0}), perspective(-0.6, 0.9, -0.5, 0.45, 0.1)}};
  // LOD and the order of blending follow the point between the eyes, so full detail and opaque ids are compared.
  const auto show_opaque = [](Studio& studio) {
    studio.settings().lod_error_pixels = 0;
    studio.settings().occlusion = Occlusion::always;
    const std::span<const VisiblePiece> pieces = studio.world.visible_pieces(studio.pack).value();
    for (const VisiblePiece& piece : pieces) {
      const std::array model{studio.world.find_model(studio.pack, piece.node).value()};
      studio.world.show_models(model, piece.material_class == MaterialClass::opaque).value();
    }
  };
  Studio stereo(pack, {GetParam(), Shading::ids, small_picture, 2});
  Studio mono(pack, {GetParam(), Shading::ids});
  show_opaque(stereo);
  show_opaque(mono);
  stereo.draw(eyes);
  // The origin of relative space differs, and with it the rounding at a few edges.
  for (uint32_t eye = 0; eye < 2; ++eye)
    EXPECT_LE(count_differences(stereo.offscreen.picture(eye), mono.draw(eyes[eye])), 4);
  EXPECT_GT(count_differences(stereo.offscreen.picture(0), stereo.offscreen.picture(1)), 1000);
}

}  // namespace
}  // namespace sightline::test
