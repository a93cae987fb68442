// What hides what. The eyes are in the cube from 0 to 2 m, and look along z past a screen at a box.

#include <gmock/gmock.h>
#include <png.h>

#include "baked_level.hpp"

namespace sightline::test {
namespace {

using pack::AlphaMode;
using testing::ElementsAre;

/// The parameter adds so many triangles that the tracer keeps meshes as instances.
struct Hiding : testing::TestWithParam<bool> {
  Hiding() {
    def.settings.geometry.piece_size_m = 1000;
    if (!GetParam()) return;
    const uint32_t ballast = builder.add_geometry(quad_geometry({0, 0, 0}, {0, 0.1, 0}, {0.1, 0, 0}, 32));
    for (int i = 0; i < 500; ++i) builder.place(ballast, {.world_from_node{.translation{0, 0, -100 - i}}});
  }

  /// Twelve metres a side, facing the eyes.
  static bake::Geometry screen_at(float z) { return quad_geometry({-5, -5, z}, {0, 12, 0}, {12, 0, 0}, 8); }
  uint32_t screen(const NodeDef& node = {}, float z = 5) { return builder.place(screen_at(z), node); }
  BakedLevel baked() { return BakedLevel(builder.scene(), whole_blocks({}, {}), def); }
  bool box_is_seen() { return baked().nodes().contains(box); }

  /// A cutout that is opaque where `solid` says so, of a texel's column in a texture of `side` squared.
  uint32_t cutout(uint32_t side, const std::function<bool(uint32_t)>& solid, vec2 u_axis = {1, 0}, vec2 offset = {}) {
    std::vector<glm::u8vec4> texels;
    texels.reserve(side * side);
    for (uint32_t i = 0; i < side * side; ++i) texels.emplace_back(255, 255, 255, solid(i % side) ? 255 : 0);
    png_image image{.version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = PNG_FORMAT_RGBA};
    size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::vector<std::byte> encoded(size);
    EXPECT_TRUE(png_image_write_to_memory(&image, encoded.data(), &size, 0, texels.data(), 0, nullptr));
    encoded.resize(size);
    builder.scene().textures.push_back({.encoded = encoded, .alpha_cutoff = 0.5F, .hash = hash_of(encoded)});

    bake::Material material = plain_material(vec4(1), AlphaMode::cutout);
    material.base_color_texture = std::make_unique<pack::TextureUseT>();
    material.base_color_texture->texture = uint32_t(builder.scene().textures.size() - 1);
    material.base_color_texture->u_axis = pack::to_pack(u_axis);
    material.base_color_texture->v_axis = {0, 1};
    material.base_color_texture->offset = pack::to_pack(offset);
    return builder.add_material(std::move(material));
  }

  BakeDef def;
  SceneBuilder builder;
  uint32_t box = builder.box({0.5, 0.5, 30}, {1.5, 1.5, 31});
};

INSTANTIATE_TEST_SUITE_P(Tracer, Hiding, testing::Bool(), [](auto test) { return test.param ? "instances" : "flat"; });

TEST_P(Hiding, AnOpaqueSurfaceHidesWhatIsBehindIt) {
  const uint32_t wall = screen();
  EXPECT_THAT(baked().nodes(), ElementsAre(wall));
}

TEST_P(Hiding, BlendedSurfacesAreSeenThroughInAnyNumberOfLayers) {
  const uint32_t glass = builder.add_material(plain_material(vec4(0.5), AlphaMode::blended));
  for (int layer = 0; layer < 40; ++layer) screen({.material = glass}, 5 + float(layer) / 2);
  EXPECT_EQ(baked().nodes().size(), 41);
}

TEST_P(Hiding, AOneSidedSurfaceIsNotThereFromBehind) {
  builder.place(quad_geometry({-5, -5, 5}, {12, 0, 0}, {0, 12, 0}, 8));
  EXPECT_THAT(baked().nodes(), ElementsAre(box));
}

TEST_P(Hiding, ADoubleSidedSurfaceHidesFromBehind) {
  bake::Material material = plain_material();
  material.double_sided = true;
  const uint32_t wall = builder.place(quad_geometry({-5, -5, 5}, {12, 0, 0}, {0, 12, 0}, 8),
                                      {.material = builder.add_material(std::move(material))});
  EXPECT_THAT(baked().nodes(), ElementsAre(wall));
}

TEST_P(Hiding, AMirroredSurfaceKeepsItsFront) {
  screen({.world_from_node{.linear{1, 0, 0, 0, 1, 0, 0, 0, -1}}}, -4);
  const uint32_t facing = screen({.world_from_node{.linear{-1, 0, 0, 0, 1, 0, 0, 0, 1}}});
  EXPECT_THAT(baked().nodes(), ElementsAre(facing));
}

TEST_P(Hiding, SurfacesInOnePlaneAreAllListed) {
  const uint32_t wall = screen();
  const uint32_t twin = screen();
  const uint32_t poster = builder.quad({1, 1, 5.0005}, {0, 0.2, 0}, {0.2, 0, 0});
  builder.quad({3, 1, 5.05}, {0, 0.2, 0}, {0.2, 0, 0});
  EXPECT_THAT(baked().nodes(), ElementsAre(wall, twin, poster));
}

TEST_P(Hiding, WhatIsOutsideSetsHidesNothingAndIsNotListed) {
  screen({.marks{.dynamic = true}}, 5);
  screen({.marks{.excluded = true}}, 6);
  screen({.marks{.occluder = true, .drawn = false}}, 7);
  EXPECT_THAT(baked().nodes(), ElementsAre(box));
}

TEST_P(Hiding, ACutoutHidesWhereItIsOpaque) {
  screen({.material = cutout(16, [](uint32_t column) { return column > 0; })});
  EXPECT_FALSE(box_is_seen());
}

TEST_P(Hiding, ACutoutIsSeenThroughWhereItsTransformPutsAHole) {
  screen({.material = cutout(16, [](uint32_t column) { return column > 0; }, {1, 0}, {0.53, 0})});
  EXPECT_TRUE(box_is_seen());
}

TEST_P(Hiding, ACutoutHidesNothingWhereACoarseMipMayBeSampled) {
  // The eyes look through the opaque middle of one repeat of the texture, which is far smaller than a pixel.
  const uint32_t material = cutout(16, [](uint32_t column) { return column > 0; });
  bake::Geometry slanted = screen_at(5);
  for (vec2& uv : slanted.uv0) uv = {0.5, uv.y * 5000};
  builder.place(slanted, {.material = material});
  EXPECT_TRUE(box_is_seen());
}

TEST_P(Hiding, VertexAlphaCutsACutout) {
  bake::Geometry faded = screen_at(5);
  faded.colors.assign(faded.positions.size(), {1, 1, 1, 0.4});
  builder.place(faded, {.material = builder.add_material(plain_material(vec4(1), AlphaMode::cutout))});
  EXPECT_TRUE(box_is_seen());
}

TEST_P(Hiding, AnImpostorModelHidesWithinItsSwitchDistanceOnly) {
  const uint32_t model = screen({.marks{.impostor_distance_m = 20}});
  EXPECT_FALSE(box_is_seen());
  builder.scene().nodes[model].marks.impostor_distance_m = 4;
  EXPECT_TRUE(box_is_seen());
}

TEST_P(Hiding, ABillboardIsSeenByTheSpaceThatItTurnsThroughAndHidesNothing) {
  const uint32_t wall = screen({}, 10);
  const bake::Geometry card = quad_geometry({-2, -2, 0}, {4, 0, 0}, {0, 4, 0});
  const uint32_t before = builder.place(card, {.marks{.billboard = true}, .world_from_node{.translation{1, 1, 6}}});
  const uint32_t poking = builder.place(card, {.marks{.billboard = true}, .world_from_node{.translation{1, 1, 11}}});
  builder.place(card, {.marks{.billboard = true}, .world_from_node{.translation{1, 1, 15}}});
  EXPECT_THAT(baked().nodes(), ElementsAre(wall, before, poking));
}

TEST_P(Hiding, ALodGroupHidesWhatAllOfItsLevelsHide) {
  const uint32_t fine = screen({.marks{.lod_group = 1, .lod_level = 0}}, 5);
  const uint32_t coarse = screen({.marks{.lod_group = 1, .lod_level = 1}}, 6);
  EXPECT_THAT(baked().nodes(), ElementsAre(fine, coarse));

  const uint32_t coarsest = builder.quad({0, 0, 7}, {1, 0, 0}, {0, 1, 0}, {.marks{.lod_group = 1, .lod_level = 2}});
  EXPECT_THAT(baked().nodes(), ElementsAre(box, fine, coarse, coarsest));
}

TEST_P(Hiding, AnEyeWhoseNearPlaneCanCutAWallHasNoSet) {
  screen({}, 2.05F);
  const BakedLevel level = baked();
  EXPECT_FALSE(level.has_set({1, 1, 1.95}));
  EXPECT_TRUE(level.has_set({1, 1, 1.7}));
  def.settings.visibility.near_plane_m = 0.01F;
  EXPECT_TRUE(baked().has_set({1, 1, 1.95}));
}

}  // namespace
}  // namespace sightline::test
