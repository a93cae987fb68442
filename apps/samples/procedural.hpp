// Noise, colours and plane figures: the arithmetic that generated art is made of.
#pragma once

#include <cstdint>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>
#include <random>
#include <string_view>
#include <vector>

namespace sightline::samples {

using glm::ivec2;
using glm::vec2;
using glm::vec3;

inline constexpr float pi = std::numbers::pi_v<float>;

/// Gives the same numbers with every standard library, which the standard distributions do not.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  float between(float low, float high) { return glm::mix(low, high, static_cast<float>(engine_() >> 8) * 0x1p-24f); }
  bool chance(float probability) { return between(0, 1) < probability; }
  std::size_t below(std::size_t count) { return engine_() % count; }

 private:
  std::mt19937 engine_;
};

/// `count` evenly spaced values, two at least, from `first` to `last`.
std::vector<float> spaced(float first, float last, int count);

/// 0xRRGGBB as an image stores it.
inline vec3 srgb(std::uint32_t hex) { return vec3(hex >> 16, (hex >> 8) & 255, hex & 255) / 255.0f; }

/// 0xRRGGBB as a factor or a vertex colour.
vec3 linear(std::uint32_t hex);

/// Goes smoothly from 0 at `from` to 1 at `to`, which may be the smaller.
inline float ramp(float from, float to, float x) {
  const float t = glm::clamp((x - from) / (to - from), 0.0f, 1.0f);
  return t * t * (3 - 2 * t);
}

/// From 0 to 1, and unrelated to the value at any other point.
float white_noise(ivec2 point);

/// From 0 to 1, with `cells` bumps across a unit of `uv`, after which it repeats.
float noise(vec2 uv, ivec2 cells);

/// noise() with two finer octaves.
float fractal_noise(vec2 uv, ivec2 cells);

/// Where a point lies in a grid over the unit square.
struct Tile {
  vec2 offset;   ///< From the tile's centre, in the square's units.
  float inset;   ///< The distance to its nearest edge.
  float random;  ///< From 0 to 1, the same all over the tile.
};

/// Each row is shifted against the one above by `stagger` of a tile.
Tile tile_at(vec2 uv, ivec2 tiles, float stagger = 0);

/// Negative inside a rounded box that is centred on the origin.
inline float box_distance(vec2 point, vec2 half_size, float radius = 0) {
  const vec2 beyond = abs(point) - half_size + radius;
  return length(max(beyond, 0.0f)) + glm::min(glm::max(beyond.x, beyond.y), 0.0f) - radius;
}

inline float segment_distance(vec2 point, vec2 from, vec2 to) {
  const vec2 along = to - from;
  return distance(point, from + along * glm::clamp(dot(point - from, along) / dot(along, along), 0.0f, 1.0f));
}

/// The distance to the strokes of a line of capitals, digits and spaces that is centred on the origin. Letters are one
/// unit high, and y runs down. Only the nearest letter counts.
float text_distance(vec2 point, std::string_view text);

}  // namespace sightline::samples
