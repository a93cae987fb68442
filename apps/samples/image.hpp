#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/ext/vector_uint4_sized.hpp>
#include <vector>

namespace sightline::samples {

using Rgba = glm::u8vec4;

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels;  ///< By rows, from the top.
};

/// An image whose pixel (x, y) is `pixel(x, y)`.
template <class Function>
Image make_image(int width, int height, Function&& pixel) {
  Image image{width, height};
  image.pixels.reserve(static_cast<std::size_t>(width) * height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.pixels.push_back(pixel(x, y));
  }
  return image;
}

enum class ImageFormat { png, jpeg };

/// The bytes of an image file. JPEG drops alpha.
std::vector<std::byte> encode(const Image& image, ImageFormat format);

}  // namespace sightline::samples
