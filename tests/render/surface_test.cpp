// What materials, transforms and vertices look like.

#include <gmock/gmock.h>

#include "studio.hpp"

namespace sightline::test {
namespace {

using samples::AlphaMode;
using samples::Rgba;
using testing::ElementsAre;

using Surfaces = OnEveryPath;
DRAW_ON_EVERY_PATH(Surfaces);

/// Shows x from -1 to 1 and y from -0.6 to 0.6, from +Z.
View from_the_front() { return {{.origin = {0, 0, 5}}, orthographic(2, 1.2, 0.1, 20)}; }
samples::Mesh screen() { return samples::quad({0, 0, 0}, {1, 0, 0}, {0, 0.6, 0}); }

auto is_about(int red, int green, int blue) {
  const auto near = [](int value) { return testing::AllOf(testing::Ge(value - 2), testing::Le(value + 2)); };
  return ElementsAre(near(red), near(green), near(blue));
}

TEST_P(Surfaces, ShowTheirBackOnlyWhenDoubleSidedAndMirroringChangesNothing) {
  // A column for each class and sidedness; the rows are plain, mirrored, turned away, and both.
  Boxes level;
  for (int column = 0; column < 6; ++column) {
    const auto material = level.add_material(
        {.base_color = {1, 0, 0, 1}, .alpha_mode = AlphaMode(column / 2), .double_sided = column % 2 == 1});
    const auto card = level.add_mesh(samples::quad(), material);
    for (int row = 0; row < 4; ++row) {
      level.add_node({.mesh = card,
                      .translation = {float(column) / 3 - 5.F / 6, 0.45 - row * 0.3, 0},
                      .rotation = row < 2 ? glm::quat(1, 0, 0, 0) : glm::quat(0, 0, 1, 0),
                      .scale = {row % 2 == 0 ? 0.3 : -0.3, 0.25, 1}});
    }
  }
  const host::Picture picture = Studio(level, {GetParam()}).draw(from_the_front());
  const auto card_at = [&](int column, int row) { return color_at(picture, (column + 0.5) / 6, (row + 0.5) / 4); };
  const auto [red, green, blue] = card_at(0, 0);
  ASSERT_GT(red, 2 * blue);
  for (int column = 0; column < 6; ++column) {
    for (int row = 0; row < 4; ++row) {
      if (row < 2 || column % 2 == 1) {
        EXPECT_THAT(card_at(column, row), is_about(red, green, blue)) << column << ", " << row;
      } else {
        EXPECT_EQ(card_at(column, row), color_at(picture, 0, 0)) << column << ", " << row;
      }
    }
  }
}

TEST_P(Surfaces, BlendFromBackToFrontForTheRealEye) {
  Boxes level;
  for (const auto& [z, color] : {std::pair{0.F, glm::vec3(1, 0, 0)}, {0.01F, {0, 1, 0}}, {-0.01F, {0, 0, 1}}}) {
    const auto glass = level.add_material(
        {.base_color = {color, 0.9}, .alpha_mode = AlphaMode::blend, .double_sided = true, .unlit = true});
    level.add_node({.mesh = level.add_mesh(screen(), glass), .translation = {0, 0, z}});
  }
  Studio studio(level, {GetParam()});
  // 0.9, 0.09 and 0.009 in linear light.
  EXPECT_THAT(color_at(studio.draw(view_of({0, 0, 3}, {0, 0, 0}))), is_about(85, 243, 25));
  EXPECT_THAT(color_at(studio.draw(view_of({0, 0, -3}, {0, 0, 0}))), is_about(85, 24, 243));
}

TEST_P(Surfaces, TexturesOfAnySizeWrapAsTheirSamplersSayInOneDraw) {
  using samples::Wrap;
  Boxes level;
  int row = 0;
  for (const auto& [wrap, width] : {std::pair{Wrap::repeat, 64}, {Wrap::clamp, 100}, {Wrap::mirror, 30}}) {
    const auto halves = samples::make_image(
        width, 7, [&](int x, int) { return x < width / 2 ? Rgba(200, 0, 0, 255) : Rgba(0, 0, 200, 255); });
    samples::Mesh strip = samples::quad({0, 0.4 - 0.4 * row++, 0}, {1, 0, 0}, {0, 0.2, 0});
    for (glm::vec2& uv : strip.uvs) uv.x *= 2;
    const auto material =
        level.add_material({.base_color_texture = level.add_texture(halves, {.wrap_u = wrap}), .unlit = true});
    level.add_node({.mesh = level.add_mesh(strip, material)});
  }
  Studio studio(level, {GetParam()});
  const host::Picture picture = studio.draw(from_the_front());
  const auto pattern = [&](double y) {
    std::string letters;
    for (const double x : {0.125, 0.375, 0.625, 0.875}) letters += color_at(picture, x, y)[0] > 190 ? 'r' : 'b';
    return letters;
  };
  EXPECT_EQ(pattern(0.17), "rbrb");
  EXPECT_EQ(pattern(0.5), "rbbb");
  EXPECT_EQ(pattern(0.83), "rbbr");
  EXPECT_THAT(color_at(picture, 0.125, 0.17), is_about(200, 0, 0));
  EXPECT_EQ(studio.stats.draw_calls, 1);
}

TEST_P(Surfaces, FarTiledTexturesFarFromTheOriginLookAsTheyDoAtIt) {
  const auto draw = [&](float first_tile, double origin_m) {
    Boxes level;
    samples::Mesh wall = screen();
    for (glm::vec2& uv : wall.uvs) uv += first_tile;
    const auto checks =
        samples::make_image(16, 16, [](int x, int y) { return Rgba(x * 16, y * 16, (x + y) % 2 * 99, 255); });
    level.add_node(
        {.mesh = level.add_mesh(wall, level.add_material({.base_color_texture = level.add_texture(checks)}))});
    const std::vector<std::byte> pack = bake(level.glb(), Bake::quick);
    Studio studio(pack, {GetParam()});
    studio.world.close(studio.pack).value();
    studio.open(pack, {origin_m, origin_m, -origin_m});
    return studio.draw(view_of({origin_m + 0.3, origin_m, 1.1 - origin_m}, {origin_m, origin_m, -origin_m}));
  };
  EXPECT_LE(count_differences(draw(500, 1e6 + 0.123), draw(0, 0), 3), 4);
}

TEST_P(Surfaces, AbuttingTilesLeaveNoCrack) {
  Boxes level;
  const auto black = level.add_material({.base_color = {0, 0, 0, 1}, .unlit = true});
  const auto tile = level.add_mesh(samples::quad({0, 0, 0}, {1.5, 0, 0}, {0, 0, -1.5}), black);
  const auto off_center_tile = level.add_mesh(samples::quad({1.5, 0, -1.5}, {1.5, 0, 0}, {0, 0, -1.5}), black);
  for (int x = -10; x < 10; ++x) {
    for (int z = -10; z < 10; ++z) {
      const glm::vec3 center(5000 + 3 * x, 0, 3 * z);
      level.add_node({.mesh = (x + z) % 2 == 0 ? tile : off_center_tile,
                      .translation = (x + z) % 2 == 0 ? center : center - glm::vec3(1.5, 0, -1.5)});
    }
  }
  const host::Picture picture =
      Studio(level, {.path = GetParam(), .extent = {640, 384}}).draw(view_of({5000.7, 9, 0.3}, {5002, 0, 2}));
  EXPECT_EQ(std::ranges::count(picture.pixels, 0xff000000), picture.pixels.size());
}

TEST_P(Surfaces, ANormalMapTiltsTheLightAsGeometryWouldAlsoWhenMirrored) {
  // Four cards that all lean to the right: by their normals, by a map, by a mirrored map, and by stretching.
  Boxes level;
  const auto mapped = [&](uint8_t red) {
    const auto tilt = level.add_texture(samples::make_image(4, 4, [&](int, int) { return Rgba(red, 128, 229, 255); }));
    return level.add_mesh(samples::quad(), level.add_material({.normal_texture = tilt}));
  };
  const auto leaning = [&](glm::vec3 normal) {
    samples::Mesh card = samples::quad();
    std::ranges::fill(card.normals, normalize(normal));
    return level.add_mesh(card, level.add_material({}));
  };
  level.add_node({.mesh = leaning({0.6, 0, 0.8}), .translation = {-0.75, 0, 0}, .scale = glm::vec3(0.4)});
  level.add_node({.mesh = mapped(204), .translation = {-0.25, 0, 0}, .scale = glm::vec3(0.4)});
  level.add_node({.mesh = mapped(51), .translation = {0.25, 0, 0}, .scale = {-0.4, 0.4, 0.4}});
  level.add_node({.mesh = leaning({0.3, 0, 0.8}), .translation = {0.75, 0, 0}, .scale = {0.4, 0.4, 0.8}});
  Studio studio(level, {GetParam()});
  studio.settings().lighting = {.sun_direction = {-1, 0, 0}, .sky_color = {}, .ground_color = {}};
  const host::Picture picture = studio.draw(from_the_front());
  const auto [red, green, blue] = color_at(picture, 0.125);
  EXPECT_GT(red, 150);
  for (const double x : {0.375, 0.625, 0.875}) EXPECT_THAT(color_at(picture, x), is_about(red, green, blue)) << x;
}

TEST_P(Surfaces, TakeVertexColoursEmissionOcclusionAndCutouts) {
  Boxes level;
  const auto add_card = [&](float x, const samples::MaterialDef& material, glm::vec4 color = glm::vec4(1)) {
    samples::Mesh card = samples::quad({x, 0, 0}, {0.2, 0, 0}, {0, 0.5, 0});
    card.colors.assign(4, color);
    level.add_node({.mesh = level.add_mesh(card, level.add_material(material))});
  };
  const auto black = level.add_texture(samples::make_image(1, 1, [](int, int) { return Rgba(0, 0, 0, 255); }));
  add_card(-0.75, {.base_color = {0.5, 1, 1, 1}, .unlit = true}, {1, 0.2, 0, 1});
  add_card(-0.25, {.occlusion_texture = black, .emissive = {0, 0.5, 0}});
  add_card(0.25, {.alpha_mode = AlphaMode::mask, .alpha_cutoff = 0.3, .unlit = true}, {1, 1, 1, 0.4});
  add_card(0.75, {.alpha_mode = AlphaMode::mask, .alpha_cutoff = 0.3, .unlit = true}, {1, 1, 1, 0.2});
  Studio studio(level, {GetParam()});
  studio.settings().lighting.sun_color = {};
  const host::Picture picture = studio.draw(from_the_front());
  EXPECT_THAT(color_at(picture, 0.125), is_about(188, 124, 0));
  EXPECT_THAT(color_at(picture, 0.375), is_about(0, 188, 0));
  EXPECT_THAT(color_at(picture, 0.625), is_about(255, 255, 255));
  EXPECT_EQ(color_at(picture, 0.875), color_at(picture, 0, 0));
}

TEST_P(Surfaces, ABillboardFacesTheEyeFromEverySide) {
  Boxes level;
  level.add_node(
      {.name = "glow", .mesh = level.add_mesh(samples::quad()), .extras = R"({"sightline_billboard": true})"});
  Studio studio(level, {GetParam(), Shading::ids});
  const auto area_from = [&](const Point& eye) {
    return double(count_pixels_of(studio.draw(view_of(eye, {0, 0, 0})), studio.piece("glow")));
  };
  const double front = area_from({0, 0, 3});
  EXPECT_GT(front, 500);
  for (const Point& eye : {Point{3, 0, 0}, Point{0, 1.8, -2.4}, Point{0, 3, 0}})
    EXPECT_NEAR(area_from(eye), front, front / 10);
}

}  // namespace
}  // namespace sightline::test
