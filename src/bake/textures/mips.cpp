#include "bake/textures/mips.hpp"

#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>

#include <algorithm>
#include <bit>

#include "bake/textures/alpha.hpp"
#include "bake/textures/codecs.hpp"
#include "bake/textures/srgb.hpp"
#include "base/error.hpp"
#include "pack/format.hpp"

namespace sightline::bake {
namespace {

using glm::u8vec4;

// Each kind of image has a form in which texels may be averaged: widen() enters it and narrow() leaves it.

struct ColorTexel {
  /// Keeps the colour of a region that is wholly transparent.
  static constexpr float least_weight = 1e-6F;

  static vec4 widen(u8vec4 texel) { return vec4(linear_from_srgb(texel), 1) * (float(texel.a) / 255 + least_weight); }
  static u8vec4 narrow(const vec4& mean) { return {srgb_from_linear(vec3(mean) / mean.a), mean.a * 255 + 0.5F}; }
};

struct NormalTexel {
  static vec4 widen(u8vec4 texel) { return vec4(texel) / 127.5F - 1.F; }
  static u8vec4 narrow(const vec4& mean) {
    const float size = length(vec3(mean));
    return vec4(size > 0.01F ? vec3(mean) / size : vec3(0, 0, 1), 1) * 127.5F + 128.F;
  }
};

struct DataTexel {
  static vec4 widen(u8vec4 texel) { return texel; }
  static u8vec4 narrow(const vec4& mean) { return mean + 0.5F; }
};

/// The means of blocks of 2 x 2 texels, or of 2 x 1 once a side is down to 1.
template <class Fetch>
std::vector<vec4> halve(size_t width, size_t height, const Fetch& fetch) {
  const size_t right = width > 1 ? 1 : 0;
  const size_t down = height > 1 ? width : 0;
  std::vector<vec4> means;
  means.reserve(divide_up(width, 2) * divide_up(height, 2));
  for (size_t row = 0; row < width * height; row += 2 * width) {
    for (size_t i = row; i < row + width; i += 2) {
      means.push_back((fetch(i) + fetch(i + right) + fetch(i + down) + fetch(i + down + right)) * 0.25F);
    }
  }
  return means;
}

/// Each mip comes from the unrounded one before it, so errors do not add up.
template <class Texel>
void add_smaller_mips(std::vector<Image>& mips) {
  std::vector<vec4> means;
  while (mips.back().texels.size() > 1) {
    const Image& last = mips.back();
    means = means.empty() ? halve(last.width, last.height, [&](size_t i) { return Texel::widen(last.texels[i]); })
                          : halve(last.width, last.height, [&](size_t i) { return means[i]; });
    Image next{divide_up(last.width, 2), divide_up(last.height, 2), std::vector<u8vec4>(means.size())};
    std::ranges::transform(means, next.texels.begin(), [](const vec4& mean) { return Texel::narrow(mean); });
    mips.push_back(std::move(next));
  }
}

Image resize(const Image& image, uvec2 size, const Texture& texture) {
  Image result{size.x, size.y, std::vector<u8vec4>(size_t(size.x) * size.y)};
  const auto edge = [](bool repeats) { return repeats ? STBIR_EDGE_WRAP : STBIR_EDGE_CLAMP; };
  const stbir_filter filter = texture.nearest ? STBIR_FILTER_BOX : STBIR_FILTER_CATMULLROM;
  const bool is_color = texture.kind == ImageKind::color;
  if (stbir_resize(image.texels.data(), int(image.width), int(image.height), 0, result.texels.data(), int(size.x),
                   int(size.y), 0, STBIR_TYPE_UINT8, 4, is_color ? 3 : STBIR_ALPHA_CHANNEL_NONE, 0,
                   edge(texture.repeats.x), edge(texture.repeats.y), filter, filter,
                   is_color ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, nullptr) == 0) {
    throw std::bad_alloc();
  }
  if (texture.kind == ImageKind::normal) {
    for (u8vec4& texel : result.texels) texel = NormalTexel::narrow(NormalTexel::widen(texel));
  }
  return result;
}

}  // namespace

uvec2 stored_size(uvec2 size) {
  // A side of 1030 becomes 1024: 2048 would double the memory to save less than a hundredth of the detail.
  const auto side = [](uint32_t texels) {
    return std::min(std::bit_ceil(texels - texels / 32), pack::max_texture_side);
  };
  return {side(size.x), side(size.y)};
}

std::vector<Image> build_mips(Image image, const Texture& texture) {
  const bool has_alpha = texture.kind == ImageKind::color && !texture.opaque;
  if (!has_alpha) {
    for (u8vec4& texel : image.texels) texel.a = 255;
  }
  const bool is_cutout = has_alpha && texture.alpha_cutoff;
  const double covered = is_cutout ? coverage(image, *texture.alpha_cutoff) : 1;

  const uvec2 size = stored_size({image.width, image.height});
  const bool resized = size != uvec2(image.width, image.height);
  if (resized) image = resize(image, size, texture);
  std::vector<Image> mips;
  mips.push_back(std::move(image));
  if (texture.kind == ImageKind::color) add_smaller_mips<ColorTexel>(mips);
  if (texture.kind == ImageKind::normal) add_smaller_mips<NormalTexel>(mips);
  if (texture.kind == ImageKind::data) add_smaller_mips<DataTexel>(mips);

  if (has_alpha) color_transparent_texels(mips);
  if (is_cutout) {
    for (Image& mip : std::span(mips).subspan(resized ? 0 : 1)) set_coverage(mip, *texture.alpha_cutoff, covered);
  }
  return mips;
}

Image stand_in(ImageKind kind) {
  const u8vec4 texel = kind == ImageKind::normal ? u8vec4(128, 128, 255, 255)
                       : kind == ImageKind::data ? u8vec4(255, 255, 0, 255)
                                                 : u8vec4(255);
  return {1, 1, {texel}};
}

Image decode_texture(const Texture& texture, uint32_t max_side) {
  Image image;
  try {
    image = decode_image(texture.encoded);
  } catch (const Error&) {
    return stand_in(texture.kind);
  }
  std::vector<Image> mips = build_mips(std::move(image), texture);
  return std::move(*std::find_if(mips.begin(), mips.end() - 1,
                                 [&](const Image& mip) { return std::max(mip.width, mip.height) <= max_side; }));
}

}  // namespace sightline::bake
