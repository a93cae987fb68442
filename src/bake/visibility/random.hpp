// Random numbers that are the same with every standard library.
#pragma once

#include <cmath>
#include <numbers>

#include "base/math.hpp"

namespace sightline::bake::visibility {

/// SplitMix64 (Steele, Lea and Flood, Fast Splittable Pseudorandom Number Generators).
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  uint32_t below(size_t limit) { return uint32_t((bits() >> 32) * limit >> 32); }
  /// From 0 up to, but not including, 1.
  float fraction() { return float(bits() >> 40) * 0x1p-24F; }
  vec3 fractions() {
    const uint64_t word = bits();
    return vec3(uint32_t(word & 0x1fffff), uint32_t(word >> 21 & 0x1fffff), uint32_t(word >> 43)) * 0x1p-21F;
  }
  /// In the cube from -1 to 1.
  vec3 offset() { return 2.F * fractions() - 1.F; }

  vec3 direction() {
    while (true) {
      const vec3 point = offset();
      if (const float square = dot(point, point); square <= 1 && square > 1e-4F) return point / std::sqrt(square);
    }
  }

 private:
  uint64_t state_;
};

}  // namespace sightline::bake::visibility
