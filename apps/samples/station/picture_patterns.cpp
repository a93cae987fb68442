#include <cmath>

#include "samples/station/patterns.hpp"

namespace sightline::samples::patterns {
namespace {

using glm::mix;

/// 1 on a line where `distance` is zero, with an edge as soft as a pixel of a screen.
float stroke(float distance, float half_width) {
  return ramp(half_width + 0.004f, half_width - 0.002f, std::abs(distance));
}

/// Draws a pointed leaf over `texel`.
void draw_leaf(Texel& texel, vec2 point, vec2 stalk, vec2 tip, float shade) {
  const vec2 axis = tip - stalk, offset = point - stalk;
  const float along = dot(offset, axis) / dot(axis, axis);
  if (along <= 0 || along >= 1) return;
  const float across = std::abs(offset.x * axis.y - offset.y * axis.x) / dot(axis, axis);
  const float cover = ramp(-0.02f, 0.02f, 1.5f * along * (1 - along) * (1.2f - 0.6f * along) - across);
  const vec3 color = mix(vec3(0.8f, 0.72f, 0.7f), vec3(1, 1, 0.85f), shade) * (0.85f + 0.15f * ramp(0, 0.05f, across));
  texel = {.color = mix(texel.color, color, cover), .alpha = glm::max(texel.alpha, cover)};
}

/// The dark glass, grid and title bar that all screens share, with `ink` drawn on them.
Texel screen(vec2 uv, vec3 color, float ink) {
  const float body = ramp(0.004f, -0.004f, box_distance(uv - vec2(0.5, 0.56), {0.45, 0.37}));
  const float grid = 0.1f * stroke(tile_at(uv, {16, 10}).inset, 0);
  const float title = stroke(uv.y - 0.09f, 0.025f) * (uv.x > 0.05f && tile_at(uv, {20, 1}).random > uv.x ? 0.8f : 0);
  return {mix(srgb(0x07161F), color, 0.06f + title + body * glm::min(grid + ink, 0.94f))};
}

}  // namespace

Texel frond(vec2 uv) {
  const float out = std::abs(uv.x - 0.5f), along = 1 - uv.y;
  const float width = 0.48f * ramp(0.02f, 0.3f, along) * std::sqrt(ramp(1, 0.35f, along));
  const float leaflet = std::abs(glm::fract((along - 0.3f * out) * 15) - 0.5f);
  const float taper = out / glm::max(width, 0.001f);
  const float cover = ramp(-0.06f, 0.06f, 0.46f * (1 - taper * taper * taper) - leaflet);
  return {.color = mix(vec3(0.7f, 0.82f, 0.75f), vec3(1, 1, 0.8f), 0.5f * along + out) * (1 - 0.3f * leaflet),
          .alpha = glm::max(cover, along < 0.95f ? ramp(0.025f, 0.01f, out) : 0)};
}

Texel leaves(vec2 uv) {
  Texel texel{.color = vec3(0.7f), .alpha = 0};
  constexpr int count = 44;
  for (int leaf = count; leaf > 0; --leaf) {
    const vec2 jitter{white_noise({leaf, 1}) - 0.5f, white_noise({leaf, 2}) - 0.5f};
    const vec2 stalk = 0.5f + jitter * (0.7f - 0.3f * length(jitter));
    draw_leaf(texel, uv, stalk, stalk + 0.15f * normalize(jitter + 0.3f * vec2(-jitter.y, jitter.x)),
              white_noise({leaf, 3}));
  }
  return texel;
}

Texel ivy(vec2 uv) {
  Texel texel{.color = vec3(0.7f), .alpha = 0};
  const vec2 point{uv.x, 2 * uv.y};
  const int row = static_cast<int>(point.y / 0.07f);
  for (int strand = 0; strand < 5; ++strand) {
    for (int leaf = row - 2; leaf <= row; ++leaf) {
      const vec2 place(strand, leaf);
      if (leaf < 0 || place.y > 9 + 17 * white_noise({strand, 7})) continue;
      const vec2 stalk{0.17f + 0.15f * place.x + 0.07f * white_noise({strand, leaf}), 0.07f * place.y};
      draw_leaf(texel, point, stalk,
                stalk + vec2((leaf % 2 == 0 ? 0.15f : -0.15f) * (0.4f + 0.6f * white_noise({leaf, -strand})), 0.09f),
                white_noise({leaf, strand}));
    }
  }
  return texel;
}

Texel planet(vec2 uv) {
  const float altitude = 0.94f * fractal_noise(uv, {8, 5});
  const vec3 sea = mix(srgb(0x0A2F68), srgb(0x1478B0), ramp(0.3f, 0.52f, altitude));
  const vec3 land = mix(srgb(0x4CD0C0), srgb(0xE0FFE8), ramp(0.52f, 0.75f, altitude));
  const float meridian = ramp(0.003f, 0, tile_at(uv, {18, 9}).inset);
  return {mix(mix(sea, land, ramp(0.515f, 0.53f, altitude)), srgb(0x9EF2FF), 0.4f * meridian)};
}

Texel banner(vec2 uv) {
  const vec2 point{uv.x - 0.5f, 3 * uv.y - 0.8f};
  const float emblem = stroke(length(point) - 0.28f, 0.025f) + stroke(length(point), 0.11f);
  const float chevron = point.y + std::abs(point.x) * 0.6f;
  const float stripes = stroke(chevron - 1.7f, 0.05f) + stroke(chevron - 1.88f, 0.025f);
  return {.color = mix(srgb(0xE2702A), srgb(0xFFF4E2), emblem + stripes), .alpha = ramp(2.2f, 2.18f, chevron)};
}

Texel rack_lights(vec2 uv) {
  const Tile unit = tile_at(uv, {1, 14}), lamp = tile_at(uv, {12, 28});
  const float lit =
      uv.x > 0.42f && uv.x < 0.92f && lamp.random > 0.55f ? stroke(length(lamp.offset * vec2(1, 3)), 0.02f) : 0;
  const float slot = stroke(box_distance(unit.offset + vec2(0.28, 0), {0.13, 0.006}), 0.002f) * unit.random;
  const vec3 front = srgb(0x1A222C) * ramp(0, 0.008f, unit.inset);
  return {mix(front, srgb(lamp.random > 0.92f ? 0xFFB040 : 0x50D8FF), glm::max(lit, 0.6f * slot))};
}

Texel graph_screen(vec2 uv) {
  const float below = uv.y - 0.2f - 0.6f * fractal_noise({uv.x, 0}, {4, 1});
  const float second = uv.y - 0.7f - 0.1f * std::sin(20 * uv.x);
  return screen(uv, srgb(0x5CE1FF),
                stroke(below, 0.008f) + (below > 0 ? 0.3f * (1 - uv.y) : 0) + 0.5f * stroke(second, 0.004f));
}

Texel radar_screen(vec2 uv) {
  const vec2 point = (uv - vec2(0.5, 0.56)) * vec2(1.6, 1);
  const float radius = length(point), sweep = std::atan2(point.y, point.x) / (2 * pi) + 0.5f;
  const float rings = 0.7f * stroke(glm::mod(radius + 0.055f, 0.11f) - 0.055f, 0.002f);
  const float land = 0.3f * ramp(0.55f, 0.57f, fractal_noise(uv, {5, 3}));
  return screen(uv, srgb(0x62FFB8), land + (radius < 0.34f ? rings + 0.5f * sweep * sweep * sweep : 0));
}

Texel log_screen(vec2 uv) {
  const Tile line = tile_at(uv, {1, 16});
  const bool written = uv.x < 0.3f + 0.7f * line.random && tile_at(uv, {32, 16}).random > 0.22f;
  return screen(uv, srgb(0xFFB454), written ? 0.8f * stroke(line.offset.y, 0.011f) : 0);
}

Texel bars_screen(vec2 uv) {
  const Tile bar = tile_at(uv, {16, 1});
  const float segments = stroke(tile_at(uv, {1, 24}).offset.y, 0.013f);
  return screen(uv, srgb(0x7AB4FF), uv.y > 0.25f + 0.55f * bar.random ? stroke(bar.offset.x, 0.02f) * segments : 0);
}

Texel sign(vec2 uv, std::string_view text, vec3 accent) {
  const vec2 point = (uv - 0.5f) * vec2(6, 1);
  const float letters = ramp(0.115f, 0.065f, text_distance(point / vec2(0.56, 0.5), text));
  const float end_bars = ramp(0.02f, -0.02f, box_distance({std::abs(point.x) - 2.75f, point.y}, {0.09, 0.32}));
  return {mix(mix(srgb(0x10161C), accent, end_bars), srgb(0xF4FAFF), letters)};
}

}  // namespace sightline::samples::patterns
