#include <gmock/gmock.h>
#include <tbb/task_arena.h>

#include "bake/textures/codecs.hpp"
#include "bake/textures/textures.hpp"
#include "support/files.hpp"

namespace sightline::test {
namespace {

using namespace bake;
using namespace testing;

Scene textured_scene() {
  Scene scene;
  for (uint32_t side = 1; side < 20; ++side) {
    Image image{side, 2 * side};
    for (uint32_t i = 0; i < 2 * side * side; ++i) image.texels.emplace_back(i, i * side, i * 7, i * 13);
    scene.textures.push_back({.name = "image", .encoded = encode_png(image), .hash = hash_of(side)});
  }
  return scene;
}

std::vector<std::byte> written(const Scene& scene, const BakeDef& def, int threads = 1) {
  std::vector<std::byte> file;
  pack::Writer writer([&](uint64_t, auto bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); });
  Context context(def);
  tbb::task_arena(threads).execute([&] { write_textures(scene, writer, context); });
  return file;
}

TEST(WriteTextures, BytesDependNeitherOnThreadsNorOnTheCache) {
  Scene scene = textured_scene();
  const std::vector<std::byte> expected = written(scene, {});
  const ScratchFolder folder;
  const BakeDef cached{.cache_folder = folder.path()};
  EXPECT_TRUE(written(scene, cached, 2) == expected);
  // With the images gone, only the cache can give the same bytes.
  for (Texture& texture : scene.textures) texture.encoded.clear();
  EXPECT_TRUE(written(scene, cached, 2) == expected);
  EXPECT_FALSE(written(scene, {}) == expected);
}

TEST(WriteTextures, ADamagedImageWarnsOnEveryBake) {
  Scene scene = textured_scene();
  Texture& damaged = scene.textures.back();
  damaged.encoded.resize(100);
  const ScratchFolder folder;
  std::vector<std::string> warnings;
  const BakeDef def{.cache_folder = folder.path(), .on_warning = [&](auto warning) { warnings.emplace_back(warning); }};
  EXPECT_TRUE(written(scene, def) == written(scene, def));
  EXPECT_THAT(warnings, AllOf(SizeIs(2), Each(HasSubstr("the PNG is damaged"))));
  EXPECT_THAT(decode_texture(damaged, 64).texels, ElementsAre(glm::u8vec4(255)));
}

TEST(DecodeTexture, GivesTheLargestMipThatFits) {
  const Image image = decode_texture(textured_scene().textures.back(), 20);
  EXPECT_EQ(uvec2(image.width, image.height), uvec2(8, 16));
}

}  // namespace
}  // namespace sightline::test
