#include "samples/station/layout.hpp"

#include <cmath>

#include "samples/station/rooms.hpp"

namespace sightline::samples {
namespace {

constexpr float first_row_z = -6;
constexpr int atrium_rows = 2;

/// Columns count from the atrium's.
vec3 center_of(int column, int row, int storey = 0) {
  return vec3(column, storey, row) * vec3(room_pitch_m, storey_m, room_pitch_m) + vec3(0, 0, first_row_z);
}

bool is_beside_atrium(int column, int row) { return std::abs(column) == 1 && row < atrium_rows; }

/// Deals every kind once before any comes again.
class Deck {
 public:
  explicit Deck(std::size_t kinds) : kinds_(kinds) {}

  std::size_t deal(Random& random) {
    if (left_.empty()) {
      for (std::size_t kind = 1; kind <= kinds_; ++kind) left_.push_back(kind);
    }
    std::swap(left_[random.below(left_.size())], left_.back());
    const std::size_t kind = left_.back();
    left_.pop_back();
    return kind;
  }

 private:
  std::size_t kinds_;
  std::vector<std::size_t> left_;
};

}  // namespace

Layout::Layout(int size, std::size_t room_kinds, std::size_t corridor_kinds, Random& random) : sites_{Site{}} {
  const int first_column = -size / 2, last_column = first_column + size - 1;
  min_ = {center_of(first_column, 0).x, first_row_z};
  max_ = {center_of(last_column, 0).x, center_of(0, size - 1).z};
  for (const float z : spaced(-12, 12, 9)) {
    for (const float x : spaced(-6, 6, 5)) {
      for (const float y : {0.0f, storey_m}) room_kinds_[key_of({x, y, z})] = 0;
    }
  }

  Deck deck(room_kinds);
  std::vector<std::pair<vec3, vec3>> links;
  for (int row = 0; row < size; ++row) {
    for (int column = first_column; column <= last_column; ++column) {
      if (column == 0 && row < atrium_rows) continue;
      const bool wing = is_beside_atrium(column, row);
      // Each room opens northwards or towards the atrium's column, so all ways lead to the atrium. Some do both.
      const bool both = wing || random.chance(0.4f), northwards = column == 0 || (row > 0 && random.chance(0.5f));
      for (int storey = 0; storey < (wing ? 2 : 1); ++storey) {
        const vec3 center = center_of(column, row, storey);
        add_site(center, deck.deal(random), !wing || storey == 1, random);
        if (row > 0 && (both || northwards)) links.emplace_back(center, center_of(column, row - 1, storey));
        if (column != 0 && (both || !northwards))
          links.emplace_back(center, center_of(column - glm::sign(column), row, storey));
      }
    }
  }
  for (const auto& [from, to] : links) join(from, to, random.below(corridor_kinds));
}

Layout::TileKey Layout::key_of(vec3 position) {
  const glm::ivec3 tile = round(position / vec3(tile_m, storey_m, tile_m));
  return {tile.x, tile.y, tile.z};
}

void Layout::add_site(vec3 center, std::size_t kind, bool roofed, Random& random) {
  sites_.push_back({{center, 90 * static_cast<float>(random.below(4)), random.chance(0.5f)}, kind, roofed});
  for (const float z : {-tile_m, 0.0f, tile_m}) {
    for (const float x : {-tile_m, 0.0f, tile_m}) room_kinds_[key_of(center + vec3(x, 0, z))] = kind;
  }
}

void Layout::join(vec3 from, vec3 to, std::size_t corridor_kind) {
  for (const float along : spaced(0, 1, 6)) {
    const vec3 position = round(mix(from, to, along));
    if (room_kinds_.contains(key_of(position))) continue;
    corridor_tiles_.insert(key_of(position));
    corridors_.push_back({{position, from.x == to.x ? 90.0f : 0.0f}, corridor_kind});
  }
}

Opening Layout::opening_at(const Spot& bay) const {
  const vec3 outside = bay * vec3(0, 0, -tile_m / 2);
  if (corridor_tiles_.contains(key_of(outside))) return Opening::door;
  const vec2 on_plan{outside.x, outside.z};
  const bool has_view = outside.y > 1 || distance(on_plan, clamp(on_plan, min_, max_)) > room_half_m;
  return has_view ? Opening::window : Opening::none;
}

std::size_t Layout::kind_behind(const Spot& bay) const {
  vec3 ahead{0, 0, -tile_m / 2};
  while (corridor_tiles_.contains(key_of(bay * ahead))) ahead.z -= tile_m;
  return room_kinds_.at(key_of(bay * ahead));
}

}  // namespace sightline::samples
