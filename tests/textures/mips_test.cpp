#include "bake/textures/mips.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <bit>
#include <random>

#include "bake/textures/alpha.hpp"

namespace sightline::test {
namespace {

using namespace bake;
using namespace testing;
using glm::u8vec4;

u8vec4 mean_of(u8vec4 a, u8vec4 b, const Texture& texture) {
  return build_mips({2, 1, {a, b}}, texture).at(1).texels[0];
}

TEST(Mips, SidesGoToPowersOfTwo) {
  EXPECT_EQ(stored_size({1, 3}), uvec2(1, 4));
  EXPECT_EQ(stored_size({1030, 1100}), uvec2(1024, 2048));
  EXPECT_EQ(stored_size({16384, 64}), uvec2(8192, 64));
}

TEST(Mips, ColourIsAveragedAsLightAndDataAsNumbers) {
  EXPECT_EQ(mean_of({0, 0, 0, 255}, u8vec4(255), {}), u8vec4(188, 188, 188, 255));
  EXPECT_EQ(mean_of({0, 0, 0, 255}, u8vec4(255), {.kind = ImageKind::data}), u8vec4(128, 128, 128, 255));
}

TEST(Mips, NormalsStayOfUnitLength) {
  EXPECT_EQ(mean_of({255, 128, 128, 0}, {128, 128, 255, 0}, {.kind = ImageKind::normal}), u8vec4(218, 128, 218, 255));
}

TEST(Mips, TransparentTexelsDoNotBleed) {
  Image image{8, 8, std::vector(64, u8vec4(0, 255, 0, 0))};
  image.texels[9] = {200, 0, 0, 255};
  for (const Image& mip : build_mips(image, {})) {
    for (const u8vec4 texel : mip.texels) EXPECT_EQ(glm::u8vec3(texel), glm::u8vec3(200, 0, 0));
  }
}

TEST(Mips, AnOpaqueMaterialsAlphaChangesNothing) {
  EXPECT_EQ(mean_of({0, 0, 0, 255}, {255, 255, 255, 0}, {.opaque = true}), u8vec4(188, 188, 188, 255));
}

TEST(Mips, ResizingWrapsOnlyWhereTheTextureRepeats) {
  const Image stripe{3, 1, {u8vec4(255), u8vec4(255), u8vec4(0)}};
  const auto first = [&](bool repeats) {
    return build_mips(stripe, {.kind = ImageKind::data, .repeats = glm::bvec2(repeats)})[0].texels[0].r;
  };
  EXPECT_EQ(first(false), 255);
  EXPECT_LT(first(true), 250);
}

TEST(Mips, AFlatColourSurvivesAnyShape) {
  EXPECT_TRUE(rc::check([](uint8_t red, uint8_t green, uint8_t alpha) {
    const uvec2 size(*rc::gen::inRange(1, 70), *rc::gen::inRange(1, 70));
    const u8vec4 color(red, green, 255, alpha);
    const std::vector<Image> mips = build_mips({size.x, size.y, std::vector(size_t(size.x) * size.y, color)}, {});
    RC_ASSERT(mips.size() == size_t(std::bit_width(std::max(mips[0].width, mips[0].height))));
    for (size_t level = 0; level < mips.size(); ++level) {
      const uvec2 expected = max(stored_size(size) >> uint32_t(level), 1U);
      RC_ASSERT(mips[level].width == expected.x && mips[level].height == expected.y);
      RC_ASSERT(mips[level].texels == std::vector(size_t(expected.x) * expected.y, color));
    }
  }));
}

TEST(Mips, ACutoutCoversTheSameInEveryMip) {
  EXPECT_TRUE(rc::check([](uint32_t seed, bool is_fence) {
    const uint32_t side = *rc::gen::element(48U, 64U);
    const float cutoff = float(*rc::gen::inRange(1, 100)) / 100;
    const uint32_t spacing = *rc::gen::inRange(2U, 9U);
    std::mt19937 random(seed);
    Image image{side, side};
    for (uint32_t i = 0; i < side * side; ++i) {
      image.texels.emplace_back(9, 9, 9, is_fence ? (i % side % spacing == 0 ? 255 : 0) : random() % 256);
    }
    for (const Image& mip : build_mips(image, {.alpha_cutoff = cutoff})) {
      RC_ASSERT(std::abs(coverage(mip, cutoff) - coverage(image, cutoff)) <= 0.501 / double(mip.texels.size()));
    }
  }));
}

}  // namespace
}  // namespace sightline::test
