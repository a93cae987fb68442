#include "bake/textures/alpha.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sightline::bake {
namespace {

int least_passing_alpha(float cutoff) { return int(std::ceil(std::clamp(cutoff, 0.F, 2.F) * 255)); }

/// The mean colour of the 3 x 3 texels around one, weighted by alpha; none if all are transparent.
std::optional<glm::u8vec3> visible_color_around(const Image& image, uint32_t x, uint32_t y) {
  uvec4 sum(0);
  for (uint32_t row = std::max(y, 1U) - 1; row < std::min(y + 2, image.height); ++row) {
    for (uint32_t column = std::max(x, 1U) - 1; column < std::min(x + 2, image.width); ++column) {
      const uvec4 texel = image.texels[row * image.width + column];
      sum += uvec4(uvec3(texel), 1) * texel.a;
    }
  }
  return sum.a == 0 ? std::nullopt : std::optional(glm::u8vec3(uvec3(sum) / sum.a));
}

}  // namespace

double coverage(const Image& image, float cutoff) {
  const int least = least_passing_alpha(cutoff);
  const auto passing = std::ranges::count_if(image.texels, [&](const glm::u8vec4& texel) { return texel.a >= least; });
  return double(passing) / double(image.texels.size());
}

void set_coverage(Image& image, float cutoff, double share) {
  const int least = least_passing_alpha(cutoff);
  if (least < 1 || least > 255) return;
  std::array<size_t, 256> histogram{};
  for (const glm::u8vec4& texel : image.texels) ++histogram[texel.a];

  // All texels above `border` are to pass, and `wanted` of those that are equal to it.
  auto wanted = size_t(std::llround(share * double(image.texels.size())));
  int border = 255;
  for (; border > 1 && histogram[border] < wanted; --border) wanted -= histogram[border];
  const size_t tied = histogram[border];
  // Where all pass or none does, alpha needs no scaling.
  const bool uniform = (border == 255 && wanted == 0) || (share == 1 && border >= least);
  const float scale = uniform ? 1 : float(least) / float(border);

  size_t owed = tied / 2;  // Spreads the passing ones evenly among the tied.
  for (glm::u8vec4& texel : image.texels) {
    bool passes = texel.a > border;
    if (texel.a == border) {
      owed += wanted;
      passes = owed >= tied;
      if (passes) owed -= tied;
    }
    const auto scaled = int(std::lround(float(texel.a) * scale));
    texel.a = uint8_t(passes ? std::clamp(std::max<int>(scaled, texel.a), least, 255) : std::min(scaled, least - 1));
  }
}

void color_transparent_texels(std::span<Image> mips) {
  for (size_t level = mips.size() - 1; level-- > 0;) {
    Image& mip = mips[level];
    const Image& smaller = mips[level + 1];
    for (uint32_t y = 0; y < mip.height; ++y) {
      for (uint32_t x = 0; x < mip.width; ++x) {
        glm::u8vec4& texel = mip.texels[y * mip.width + x];
        if (texel.a != 0) continue;
        texel = {visible_color_around(mip, x, y).value_or(smaller.texels[y / 2 * smaller.width + x / 2]), 0};
      }
    }
  }
}

}  // namespace sightline::bake
