#include "verify/picture.hpp"

#include <algorithm>

namespace sightline::verify {
namespace {

/// Marks the wrong pixels until they are framed, as no other colour is as pure.
constexpr uint32_t red = 0xff0000ff;
constexpr uint32_t yellow = 0xff00e0ff;
constexpr uint32_t sky = 0xff483028;
constexpr uint32_t margin = 0xff181818;
constexpr int frame_pixels = 8;

uint32_t color_of(uint32_t pixel) {
  if ((pixel & wrong_bit) != 0) return red;
  if (pixel == 0) return sky;
  const uint32_t hash = id_color(pixel - 1);
  const uint32_t grey = 0x48 + (pixel * 0x9e3779b9U >> 26);
  return 0xff000000 + grey * 0x010101 + (hash >> 3 & 0x1f1f1f);
}

/// Sets each pixel that lies within `reach` steps of one that is set.
std::vector<bool> spread(const std::vector<bool>& mask, int width, int reach) {
  std::vector<bool> result(mask.size());
  const int height = int(mask.size() / width);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (!mask[size_t(y) * width + x]) continue;
      for (int row = std::max(y - reach, 0); row <= std::min(y + reach, height - 1); ++row) {
        const auto start = result.begin() + std::ptrdiff_t(row) * width;
        std::fill(start + std::max(x - reach, 0), start + std::min(x + reach + 1, width), true);
      }
    }
  }
  return result;
}

void frame_wrong_pixels(host::Picture& picture) {
  std::vector<bool> wrong(picture.pixels.size());
  for (size_t i = 0; i < wrong.size(); ++i) wrong[i] = picture.pixels[i] == red;
  const std::vector<bool> inside = spread(wrong, int(picture.width), frame_pixels);
  const std::vector<bool> outside = spread(wrong, int(picture.width), frame_pixels + 2);
  for (size_t i = 0; i < wrong.size(); ++i) {
    if (outside[i] && !inside[i]) picture.pixels[i] = yellow;
  }
}

}  // namespace

host::Picture unfold(const Cubemap& cubemap, uint32_t face_pixels) {
  constexpr std::array<std::array<size_t, 2>, cube_faces> places{{{1, 1}, {2, 1}, {3, 1}, {0, 1}, {1, 0}, {1, 2}}};
  host::Picture picture{4 * face_pixels, 3 * face_pixels};
  picture.pixels.resize(size_t(picture.width) * picture.height, margin);
  for (size_t row = 0; row < size_t(cube_faces) * face_pixels; ++row) {
    const auto [across, down] = places[row / face_pixels];
    const size_t start = (down * face_pixels + row % face_pixels) * picture.width + across * face_pixels;
    std::ranges::transform(std::span(cubemap).subspan(row * face_pixels, face_pixels), &picture.pixels[start],
                           color_of);
  }
  frame_wrong_pixels(picture);
  return picture;
}

}  // namespace sightline::verify
