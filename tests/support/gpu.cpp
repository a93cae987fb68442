#include "support/gpu.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

namespace sightline::test {
namespace {

std::array<int, 3> channels(uint32_t pixel) {
  return {int(pixel & 255), int(pixel >> 8 & 255), int(pixel >> 16 & 255)};
}

}  // namespace

host::GpuDef validated(Profile profile) {
  return {profile, [](std::string_view message) { ADD_FAILURE() << message; }};
}

View view_of(const Point& eye, const Point& target, VkExtent2D extent) {
  return {look_at(eye, target), perspective(std::numbers::pi_v<float> / 3, float(extent.width) / float(extent.height))};
}

size_t count_differences(const host::Picture& a, const host::Picture& b, int tolerance) {
  const auto is_close = [&](int left, int right) { return std::abs(left - right) <= tolerance; };
  size_t count = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) {
    count += !std::ranges::equal(channels(a.pixels[i]), channels(b.pixels.at(i)), is_close);
  }
  return count;
}

size_t count_pixels_of(const host::Picture& ids, uint32_t piece) {
  return std::ranges::count(ids.pixels, channels(id_color(piece)), channels);
}

std::array<int, 3> color_at(const host::Picture& picture, double x, double y) {
  return channels(picture.pixels.at(size_t(y * picture.height) * picture.width + size_t(x * picture.width)));
}

}  // namespace sightline::test
