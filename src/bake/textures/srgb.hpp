// The sRGB transfer function (IEC 61966-2-1), between bytes and linear light.
#pragma once

#include <array>
#include <cmath>

#include "base/math.hpp"

namespace sightline::bake {

inline vec3 linear_from_srgb(const glm::u8vec3& encoded) {
  static const auto table = [] {
    std::array<float, 256> linear{};
    for (int code = 0; code < 256; ++code) {
      const double value = code / 255.0;
      linear[code] = float(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
    }
    return linear;
  }();
  return {table[encoded.r], table[encoded.g], table[encoded.b]};
}

inline glm::u8vec3 srgb_from_linear(const vec3& linear) {
  constexpr int steps = 16383;  // Five to a code where the curve is steepest.
  static const auto table = [] {
    std::array<uint8_t, steps + 1> codes{};
    for (int step = 0; step <= steps; ++step) {
      const double value = double(step) / steps;
      const double encoded = value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
      codes[step] = uint8_t(std::lround(encoded * 255));
    }
    return codes;
  }();
  const ivec3 step = clamp(linear, 0.F, 1.F) * float(steps) + 0.5F;
  return {table[step.r], table[step.g], table[step.b]};
}

}  // namespace sightline::bake
