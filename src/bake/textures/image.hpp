#pragma once

#include <vector>

#include "bake/scene.hpp"

namespace sightline::bake {

/// 8-bit RGBA texels, row by row from the top. RGB is sRGB-encoded in an image of ImageKind::color.
struct Image {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<glm::u8vec4> texels;
};

/// The texture as the renderer has it at its largest mip with no side above `max_side`: the sides are powers of two.
/// One that does not decode gives a neutral stand-in. Any thread may call it.
Image decode_texture(const Texture& texture, uint32_t max_side);

}  // namespace sightline::bake
