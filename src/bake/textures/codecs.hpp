// PNG, JPEG and WebP, told apart by their contents. As glTF asks, colour profiles and gamma chunks are ignored.
#pragma once

#include <span>

#include "bake/textures/image.hpp"

namespace sightline::bake {

inline constexpr uint32_t max_image_side = 16384;

/// Reads the header alone. Throws for an unknown format, a damaged header or a side above the limit.
uvec2 image_size(std::span<const std::byte> encoded);

/// The image at its own size. Throws if it is damaged.
Image decode_image(std::span<const std::byte> encoded);

/// Quickly, with little compression.
std::vector<std::byte> encode_png(const Image& image);

}  // namespace sightline::bake
