#include <cmath>

#include "samples/station/patterns.hpp"

namespace sightline::samples::patterns {
namespace {

using glm::mix;

float wave(float x, float cycles) { return 0.5f + 0.5f * std::cos(2 * pi * cycles * x); }

/// 1 on a screw head near each corner of a tile.
float screws(const Tile& tile, vec2 half_size, float radius) {
  return ramp(radius, 0.5f * radius, distance(abs(tile.offset), half_size - 3.5f * radius));
}

}  // namespace

Texel wall_panels(vec2 uv) {
  const Tile tile = tile_at(uv, {3, 3});
  const float face = ramp(0.0005f, 0.004f, tile.inset);
  const float hatch =
      tile.random > 0.6f ? ramp(0.003f, 0, std::abs(box_distance(tile.offset, {0.11, 0.07}, 0.02f))) : 0;
  const float height = face - 0.5f * hatch - 0.7f * screws(tile, vec2(1.0f / 6), 0.005f);
  const float stain = fractal_noise(uv, {6, 3});
  return {vec3(mix(0.5f, 0.9f + 0.05f * tile.random + 0.05f * stain, height)), height, 0.7f + 0.3f * stain};
}

Texel hull_plates(vec2 uv) {
  const Tile tile = tile_at(uv, {2, 4}, 0.5f);
  const float height = ramp(0, 0.008f, tile.inset) + screws(tile, {0.25, 0.125}, 0.008f);
  const vec3 dusty = mix(srgb(0xEDEAE3), srgb(0xCDB499), ramp(0.4f, 0.9f, fractal_noise(uv, {12, 2})));
  return {dusty * (0.6f + 0.33f * glm::min(height, 1.0f) + 0.07f * tile.random), height};
}

Texel stone_slabs(vec2 uv) {
  const Tile tile = tile_at(uv, {2, 4}, 0.5f);
  const float face = ramp(0.0005f, 0.003f, tile.inset);
  const float cloud = fractal_noise(uv + tile.random, {5, 8});
  const float grain = white_noise(uv * 512.0f);
  return {vec3(mix(0.45f, 0.76f + 0.1f * tile.random + 0.1f * cloud + 0.04f * grain, face)), face,
          mix(1.0f, 0.5f + 0.25f * cloud, face)};
}

Texel tread_plate(vec2 uv) {
  const Tile tile = tile_at(uv, {8, 8});
  const ivec2 cell(uv * 8.0f);
  const vec2 lug{0.03, (cell.x + cell.y) % 2 == 0 ? 0.03 : -0.03};
  const float height = ramp(0.018f, 0.006f, segment_distance(tile.offset, -lug, lug));
  const float wear = fractal_noise(uv, {4, 4});
  return {vec3(0.66f + 0.16f * wear + 0.16f * height), height, 0.9f - 0.3f * height};
}

Texel hexagons(vec2 uv) {
  const vec2 period{1, std::numbers::sqrt3};
  const vec2 point = uv * vec2(7, 4) * period;
  const vec2 even = mod(point, period) - period / 2.0f, odd = mod(point + period / 2.0f, period) - period / 2.0f;
  const vec2 offset = length(even) < length(odd) ? even : odd;
  const float inset = 0.5f - glm::max(std::abs(offset.x), dot(abs(offset), period / 2.0f));
  const float face = ramp(0.005f, 0.04f, inset);
  const float shade = white_noise(ivec2(round((point - offset) / period * 2.0f)) % ivec2(14, 8));
  return {vec3(mix(0.55f, 0.86f + 0.12f * shade, face)), face, mix(1.0f, 0.6f, face)};
}

Texel planks(vec2 uv) {
  const Tile tile = tile_at(uv, {2, 8}, 0.375f);
  const float face = ramp(0, 0.005f, tile.inset);
  const float grain = fractal_noise(uv + tile.random, {3, 40});
  return {mix(srgb(0x9A6A40), srgb(0xDDB27E), 0.6f * grain + 0.4f * tile.random) * mix(0.55f, 1.0f, face), face,
          0.7f + 0.3f * grain};
}

Texel slats(vec2 uv) {
  const Tile tile = tile_at(uv, {6, 1});
  const float face = ramp(0.072f, 0.056f, std::abs(tile.offset.x));
  const float grain = fractal_noise(uv + tile.random, {24, 2});
  return {mix(srgb(0xB07A48), srgb(0xE2B680), 0.6f * grain + 0.4f * tile.random) * mix(0.35f, 1.0f, face), face};
}

Texel carpet(vec2 uv) {
  const ivec2 square(uv * 2.0f);
  const float pile = noise(uv, square.x == square.y ? ivec2(64, 8) : ivec2(8, 64));
  return {vec3(0.74f + 0.14f * pile + 0.1f * white_noise(uv * 128.0f))};
}

Texel ceramic(vec2 uv) {
  const Tile tile = tile_at(uv, {4, 8}, 0.5f);
  const float face = ramp(0.001f, 0.012f, tile.inset);
  return {vec3(mix(0.62f, 0.88f + 0.12f * tile.random, face)), face, mix(1.0f, 0.4f, face)};
}

Texel corrugated(vec2 uv) {
  const float height = ramp(0.2f, 0.8f, wave(uv.x, 4));
  return {vec3(0.74f + 0.16f * height + 0.08f * noise(uv, {8, 2})), height};
}

Texel perforated(vec2 uv) {
  const float border = tile_at(uv, {1, 1}).inset;
  const float hole = border > 0.0625f ? ramp(0.018f, 0.008f, length(tile_at(uv, {16, 16}).offset)) : 0;
  const float height = ramp(0, 0.015f, border) - hole;
  return {vec3(mix(0.55f, 0.95f, height)), height};
}

Texel quilted(vec2 uv) {
  const float height = std::sqrt(std::abs(std::sin(2 * pi * (uv.x + uv.y)) * std::sin(2 * pi * (uv.x - uv.y))));
  return {vec3(0.72f + 0.25f * std::sqrt(height)), height};
}

Texel concrete(vec2 uv) {
  const Tile tile = tile_at(uv, {2, 2});
  const float height = ramp(0, 0.006f, tile.inset) - screws(tile, vec2(0.25f), 0.014f);
  const float cloud = fractal_noise(uv, {7, 7});
  return {vec3(mix(0.55f, 0.72f + 0.2f * cloud + 0.06f * white_noise(uv * 256.0f), height)), height + 0.5f * cloud};
}

Texel hazard(vec2 uv) {
  const vec3 stripes = mix(srgb(0x24272C), srgb(0xF2B52B), ramp(0.44f, 0.56f, wave(uv.x + uv.y, 2)));
  return {mix(stripes, srgb(0x77736A), 0.5f * ramp(0.6f, 0.8f, fractal_noise(uv, {8, 8})))};
}

Texel brushed(vec2 uv) {
  const float streak = noise(uv, {3, 64});
  return {vec3(0.82f + 0.12f * streak), 0, 0.75f + 0.25f * streak};
}

Texel paint(vec2 uv) {
  const float wear = fractal_noise(uv, {5, 5});
  return {vec3(0.94f + 0.06f * wear), 0, 0.75f + 0.25f * wear};
}

Texel louvres(vec2 uv) {
  const float slope = glm::fract(uv.y * 8);
  const float height = slope * ramp(1, 0.8f, slope);
  return {vec3(0.35f + 0.75f * height), height};
}

Texel fabric(vec2 uv) {
  const float weave = wave(uv.x, 16) * wave(uv.y, 16);
  return {vec3(0.84f + 0.08f * weave + 0.08f * noise(uv, {16, 16})), weave};
}

Texel studs(vec2 uv) {
  const float height = ramp(0.085f, 0.065f, length(tile_at(uv, {4, 4}).offset));
  return {vec3(0.8f + 0.12f * height), height, 1 - 0.3f * height};
}

Texel solar_cells(vec2 uv) {
  const Tile tile = tile_at(uv, {4, 4});
  const float cell = ramp(0.004f, -0.004f, box_distance(tile.offset, vec2(0.117f), 0.03f));
  return {mix(srgb(0xB8C0C8), mix(srgb(0x14254F), srgb(0x203C78), tile.random), cell)};
}

Texel grate(vec2 uv) {
  const float bar = ramp(0.028f, 0.016f, tile_at(uv, {4, 8}).inset);
  return {.color = vec3(0.7f + 0.2f * bar), .alpha = bar};
}

Texel moss(vec2 uv) {
  const float growth = fractal_noise(uv, {6, 6}), tuft = noise(uv, {64, 64});
  return {mix(srgb(0x33301E), srgb(0x5F8A34), ramp(0.25f, 0.6f, growth)) * (0.7f + 0.4f * tuft), tuft};
}

Texel bark(vec2 uv) {
  const float ridge = fractal_noise(uv, {8, 2});
  return {mix(srgb(0x4A382C), srgb(0x9C8468), ridge), ridge};
}

Texel sand(vec2 uv) {
  const float drift = fractal_noise(uv, {4, 4});
  const float ripple = wave(uv.y + 0.12f * noise(uv, {5, 3}), 20);
  return {mix(srgb(0xC88A58), srgb(0xE0AE7C), drift) * (0.95f + 0.05f * white_noise(uv * 256.0f)), ripple * drift};
}

Texel strata(vec2 uv) {
  const float bed = fractal_noise({0, uv.y + 0.03f * noise(uv, {4, 3})}, {1, 7});
  const float crack = fractal_noise(uv, {14, 3});
  return {mix(srgb(0x9A5238), srgb(0xE2A878), ramp(0.2f, 0.8f, bed)) * (0.82f + 0.25f * crack), bed + crack};
}

}  // namespace sightline::samples::patterns
