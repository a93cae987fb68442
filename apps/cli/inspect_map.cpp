#include "cli/inspect_map.hpp"

#include <stb/stb_easy_font.h>

#include <algorithm>
#include <format>
#include <glm/glm.hpp>

#include "cli/output.hpp"

namespace sightline::cli {
namespace {

using glm::dvec2, glm::ivec2;

constexpr uint32_t paper = 0xffffffff;
constexpr uint32_t ink = 0xff202020;
constexpr uint32_t no_cell = 0xffe8e8e8;

// In pixels.
constexpr int plan_side = 1200;
constexpr ivec2 plan_corner{110, 130};
constexpr ivec2 margin{60, 60};
constexpr ivec2 scale_corner{110, 50};
constexpr ivec2 scale_size{720, 22};
constexpr int tick_length = 6;
constexpr int text_zoom = 2;
constexpr int text_height = 7 * text_zoom;

/// It brightens all the way, so it also reads in grey and without red or green.
uint32_t color_of(double fraction) {
  constexpr std::array<glm::dvec3, 5> stops{
      {{25, 20, 80}, {45, 95, 160}, {40, 165, 140}, {240, 175, 60}, {255, 240, 40}}};
  const double place = fraction * (stops.size() - 1);
  const size_t below = std::min(size_t(place), stops.size() - 2);
  const glm::uvec3 color = mix(stops[below], stops[below + 1], place - double(below));
  return 0xff000000 | color.b << 16 | color.g << 8 | color.r;
}

/// The multiples of 1, 2 or 5 times a power of ten that divide the range into at most `parts`.
std::vector<double> ticks(double low, double high, double parts) {
  const double least = (high - low) / parts;
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double step = std::max(1.0, power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10));
  std::vector<double> values;
  for (auto i = int64_t(std::ceil(low / step)); double(i) * step <= high; ++i) values.push_back(double(i) * step);
  return values;
}

struct Sheet {
  void fill(ivec2 corner, ivec2 size, uint32_t color) {
    const ivec2 first = max(corner, 0);
    const ivec2 end = min(corner + size, ivec2(picture.width, picture.height));
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) picture.pixels[size_t(y) * picture.width + x] = color;
    }
  }

  /// `anchor` is the point of the text's box that lands on `place`: (0, 0) for its top left, (1, 1) its bottom right.
  void write(ivec2 place, dvec2 anchor, std::string text) {
    constexpr size_t max_strokes_a_letter = 16;
    std::vector<std::array<glm::vec4, 4>> strokes(text.size() * max_strokes_a_letter);
    strokes.resize(
        stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(), int(std::span(strokes).size_bytes())));
    place -= ivec2(anchor * dvec2(stb_easy_font_width(text.data()) * text_zoom, text_height));
    for (const auto& corners : strokes) {
      fill(place + ivec2(corners[0]) * text_zoom, (ivec2(corners[2]) - ivec2(corners[0])) * text_zoom, ink);
    }
  }

  void tick_below(ivec2 place, const std::string& label) {
    fill(place, {1, tick_length}, ink);
    write(place + ivec2(0, 2 * tick_length), {0.5, 0}, label);
  }

  host::Picture picture;
};

void draw_scale(Sheet& sheet, double most_triangles) {
  sheet.write(
      scale_corner - ivec2(0, 2 * tick_length), {0, 1},
      std::format("Triangles visible per cell: at most {}. X runs right, Z down.", grouped(uint64_t(most_triangles))));
  for (int x = 0; x < scale_size.x; ++x) {
    sheet.fill(scale_corner + ivec2(x, 0), {1, scale_size.y}, color_of(x / (scale_size.x - 1.0)));
  }
  for (const double triangles : ticks(0, most_triangles, 5)) {
    const ivec2 offset(triangles / most_triangles * (scale_size.x - 1), scale_size.y);
    sheet.tick_below(scale_corner + offset, grouped(uint64_t(triangles)));
  }
}

dvec2 from_above(const Point& point) { return {point[0], point[2]}; }

}  // namespace

host::Picture draw_map(std::span<const CellLoad> cells) {
  std::vector<CellLoad> lightest_first(cells.begin(), cells.end());
  std::ranges::stable_sort(lightest_first, {}, &CellLoad::triangles);
  const double most_triangles = std::max(1.0, double(lightest_first.back().triangles));
  dvec2 low = from_above(cells.front().bounds.min);
  dvec2 high = low;
  for (const CellLoad& cell : cells) {
    low = min(low, from_above(cell.bounds.min));
    high = max(high, from_above(cell.bounds.max));
  }
  const double side_m = std::max(high.x - low.x, high.y - low.y);
  const auto to_pixel = [&](dvec2 point) {
    return plan_corner + ivec2(round((point - low) / side_m * double(plan_side)));
  };

  const ivec2 plan_end = to_pixel(high);
  const ivec2 size = max(plan_end, scale_corner + scale_size) + margin;
  Sheet sheet{{uint32_t(size.x), uint32_t(size.y), std::vector(size_t(size.x) * size.y, paper)}};
  draw_scale(sheet, most_triangles);
  sheet.fill(plan_corner, plan_end - plan_corner, no_cell);
  for (const CellLoad& cell : lightest_first) {
    const ivec2 corner = to_pixel(from_above(cell.bounds.min));
    sheet.fill(corner, max(to_pixel(from_above(cell.bounds.max)) - corner, 1),
               color_of(double(cell.triangles) / most_triangles));
  }

  const dvec2 parts = (high - low) / side_m * 10.0;
  for (const double x : ticks(low.x, high.x, parts.x))
    sheet.tick_below(to_pixel({x, high.y}), std::format("{:.0f} m", x));
  for (const double z : ticks(low.y, high.y, parts.y)) {
    const ivec2 place = to_pixel({low.x, z}) - ivec2(tick_length, 0);
    sheet.fill(place, {tick_length, 1}, ink);
    sheet.write(place - ivec2(tick_length, 0), {1, 0.5}, std::format("{:.0f} m", z));
  }
  return std::move(sheet.picture);
}

}  // namespace sightline::cli
