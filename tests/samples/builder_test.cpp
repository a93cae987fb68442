#include <gmock/gmock.h>

#include "bake/textures/image.hpp"
#include "probe.hpp"
#include "samples/pattern.hpp"
#include "support/files.hpp"

namespace sightline::samples {
namespace {

TEST(GltfBuilder, WritesHierarchyMarksAndCamera) {
  GltfBuilder gltf;
  const NodeId parent =
      gltf.add_node({.name = "parent", .translation = {10, 0, 0}, .rotation = angleAxis(pi / 2, vec3(0, 1, 0))});
  gltf.add_node({.name = "child",
                 .parent = parent,
                 .mesh = gltf.add_mesh(box()),
                 .translation = {0, 0, 2},
                 .scale = {-1, 1, 1},
                 .extras = R"({"sightline_dynamic": true})"});
  gltf.add_camera({.eye = {0, 2, 0}, .target = {5, 2, 0}, .vertical_fov_degrees = 45});

  const bake::Scene scene = test::read_back(gltf.glb());
  ASSERT_EQ(scene.placements.size(), 1);
  const bake::Placement& child = scene.placements[0];
  EXPECT_EQ(scene.nodes[child.node].name, "child");
  EXPECT_TRUE(scene.nodes[child.node].marks.dynamic);
  EXPECT_TRUE(child.world_from_mesh.mirrors());
  EXPECT_LT(distance(child.world_from_mesh.translation, dvec3(12, 0, 0)), 1e-5);
  EXPECT_LT(distance(scene.camera->world_from_camera * dvec3(0, 0, -5), dvec3(5, 2, 0)), 1e-5);
  EXPECT_FLOAT_EQ(scene.camera->vertical_fov_radians, pi / 4);
}

TEST(GltfBuilder, WritesMaterialsAndImages) {
  const Image image = make_image(16, 8, [](int x, int y) { return Rgba(8 * x, 16 * y, 40, 255 - x); });
  GltfBuilder gltf;
  const MaterialId material =
      gltf.add_material({.base_color_texture = gltf.add_texture(image, {.wrap_u = Wrap::mirror}),
                         .emissive = {4, 2, 0},
                         .emissive_texture = gltf.add_texture(image, {.format = ImageFormat::jpeg}),
                         .alpha_mode = AlphaMode::mask,
                         .alpha_cutoff = 0.25f,
                         .double_sided = true});
  gltf.add_node({.mesh = gltf.add_mesh(quad(), material)});

  const bake::Scene scene = test::read_back(gltf.glb());
  const bake::Material& read = scene.materials[scene.placements[0].material];
  EXPECT_EQ(read.alpha_mode, pack::AlphaMode::cutout);
  EXPECT_EQ(read.alpha_cutoff, 0.25f);
  EXPECT_TRUE(read.double_sided);
  EXPECT_EQ(read.emissive.x(), 4);
  EXPECT_EQ(read.base_color_texture->wrap_u, pack::Wrap::mirror);
  EXPECT_EQ(decode_texture(scene.textures[read.base_color_texture->texture], 16).texels, image.pixels);
  const bake::Image lossy = decode_texture(scene.textures[read.emissive_texture->texture], 16);
  for (size_t i = 0; i < image.pixels.size(); ++i) EXPECT_LT(distance(vec3(lossy.texels[i]), vec3(image.pixels[i])), 6);
}

TEST(GltfBuilder, ReportsAFileThatCannotBeWritten) {
  const test::ScratchFolder folder;
  EXPECT_THAT([&] { GltfBuilder().save(folder / "missing/level.glb"); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("missing/level.glb")));
}

TEST(Pattern, NormalsLeanAwayFromHighGround) {
  // It rises to the right and towards the top of the image, which is glTF's +Y.
  const auto slope = [](vec2 uv) { return Texel{.height = uv.x - uv.y}; };
  GltfBuilder gltf;
  gltf.add_node({.mesh = gltf.add_mesh(quad(), add_patterned(gltf, {}, {slope, {32, 32}, 1}))});

  const bake::Scene scene = test::read_back(gltf.glb());
  const bake::Material& material = scene.materials[scene.placements[0].material];
  const vec3 stored(decode_texture(scene.textures[material.normal_texture->texture], 32).texels[12 * 32 + 12]);
  EXPECT_LT(distance(stored / 127.5f - 1.0f, normalize(vec3(-1, -1, 1))), 0.03f);
}

}  // namespace
}  // namespace sightline::samples
