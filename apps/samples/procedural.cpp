#include "samples/procedural.hpp"

#include <array>
#include <glm/gtc/color_space.hpp>

namespace sightline::samples {
namespace {

/// Polylines on a grid of 5 by 7 points, as pairs of digits x and y.
constexpr std::array<std::string_view, 36> glyphs{
    "100105163645413010", "112026 1636", "0110304142050646", "0110304142334445361605 2333", "000444 3036",
    "4000023243453606", "30100105163645443303", "00404126", "13020110304142331304051636454433", "16364541301001021343",
    // A to Z
    "060110304146 0444", "00063645443342413000 0333", "4130100105163645", "00063645413000", "40000646 0333",
    "400006 0333", "41301001051636454323", "0006 4046 0343", "1030 2026 1636", "4045361605", "0006 401303 1346",
    "000646", "0600234046", "06004640", "100105163645413010", "06003041423303", "100105163645413010 2446",
    "06003041423303 2346", "413010010213334445361605", "0040 2026", "000516364540", "0003264340", "0006234640",
    "0046 4006", "002340 2326", "00400646"};

vec2 glyph_point(std::string_view digits) { return {digits[0] - '0', digits[1] - '0'}; }

}  // namespace

std::vector<float> spaced(float first, float last, int count) {
  std::vector<float> values(count);
  for (int i = 0; i < count; ++i)
    values[i] = glm::mix(first, last, static_cast<float>(i) / static_cast<float>(count - 1));
  return values;
}

vec3 linear(std::uint32_t hex) { return glm::convertSRGBToLinear(srgb(hex)); }

float white_noise(ivec2 point) {
  std::uint32_t bits =
      static_cast<std::uint32_t>(point.x) * 0x9E3779B1U + static_cast<std::uint32_t>(point.y) * 0x85EBCA77U + 1;
  bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
  bits = (bits ^ (bits >> 13)) * 0x297A2D39U;
  return static_cast<float>(bits >> 8) * 0x1p-24f;
}

float noise(vec2 uv, ivec2 cells) {
  const vec2 point = fract(uv) * vec2(cells);
  const ivec2 low = min(ivec2(point), cells - 1);
  const ivec2 high{low.x + 1 == cells.x ? 0 : low.x + 1, low.y + 1 == cells.y ? 0 : low.y + 1};
  const vec2 weight = smoothstep(0.0f, 1.0f, point - vec2(low));
  const auto row = [&](int y) {
    return glm::mix(white_noise(ivec2(low.x, y) + cells), white_noise(ivec2(high.x, y) + cells), weight.x);
  };
  return glm::mix(row(low.y), row(high.y), weight.y);
}

float fractal_noise(vec2 uv, ivec2 cells) {
  return 0.5f * noise(uv, cells) + 0.3f * noise(uv, cells * 3) + 0.2f * noise(uv, cells * 8);
}

Tile tile_at(vec2 uv, ivec2 tiles, float stagger) {
  const vec2 counts(tiles);
  vec2 point = uv * counts;
  point.x += stagger * std::floor(point.y);
  const vec2 offset = (fract(point) - 0.5f) / counts;
  const vec2 inset = 0.5f / counts - abs(offset);
  return {offset, glm::min(inset.x, inset.y), white_noise(ivec2(mod(point, counts)))};
}

float text_distance(vec2 point, std::string_view text) {
  constexpr float grid = 6;  // Points to a letter's height, and from one letter to the next.
  const float column = point.x + static_cast<float>(text.size()) / 2;
  float nearest = grid;
  if (column < 0 || column >= static_cast<float>(text.size())) return 1;
  const char letter = text[static_cast<std::size_t>(column)];
  if (letter == ' ') return 1;

  const vec2 on_grid{glm::fract(column) * grid - 1, (point.y + 0.5f) * grid};
  for (std::string_view rest = glyphs.at(letter <= '9' ? letter - '0' : letter - 'A' + 10); rest.size() >= 4;) {
    const bool pen_lifts = rest[2] == ' ';
    if (!pen_lifts)
      nearest = glm::min(nearest, segment_distance(on_grid, glyph_point(rest), glyph_point(rest.substr(2))));
    rest.remove_prefix(pen_lifts ? 3 : 2);
  }
  return nearest / grid;
}

}  // namespace sightline::samples
