#include "samples/light_field.hpp"

#include <algorithm>
#include <glm/exponential.hpp>

namespace sightline::samples {
namespace {

constexpr float cell_m = 0.125f;
constexpr int reach_cells = 8;  // Greater distances are not told apart.

float largest(vec3 v) { return std::max({v.x, v.y, v.z}); }

}  // namespace

LightField::LightField(const Interior& interior, std::vector<Lamp> lamps, const std::vector<vec3>& obstacles)
    : interior_(interior),
      lamps_(std::move(lamps)),
      cells_(glm::ivec3((interior.max - interior.min) / cell_m) + 2),
      distances_m_(cells_.x * cells_.y * cells_.z, reach_cells * reach_cells) {
  for (std::size_t i = 0; i < obstacles.size(); i += 3) mark(obstacles[i], obstacles[i + 1], obstacles[i + 2]);
  spread_distances();
}

vec3 LightField::to_grid(vec3 position) const {
  return (clamp(position, interior_.min, interior_.max) - interior_.min) / cell_m;
}

void LightField::mark(vec3 a, vec3 b, vec3 c) {
  const float steps = std::ceil(std::max({distance(a, b), distance(b, c), distance(c, a)}) / cell_m);
  const vec3 step_b = (b - a) / steps, step_c = (c - a) / steps;
  for (int i = 0; i <= static_cast<int>(steps); ++i) {
    vec3 point = a + step_b * static_cast<float>(i);
    for (int j = i; j <= static_cast<int>(steps); ++j, point += step_c)
      distances_m_[index_of(to_grid(point) + 0.5f)] = 0;
  }
}

/// Squared distances separate by axis, so three passes of a one-dimensional minimum find them.
void LightField::spread_distances() {
  std::vector<float>& squared = distances_m_;
  for (int axis = 0, stride = 1; axis < 3; stride *= cells_[axis++]) {
    const std::vector<float> before = squared;
    for (int cell = 0; cell < std::ssize(before); ++cell) {
      if (before[cell] >= reach_cells * reach_cells) continue;
      const int here = cell / stride % cells_[axis];
      for (int step = -std::min(reach_cells, here); step <= std::min(reach_cells, cells_[axis] - 1 - here); ++step) {
        float& neighbour = squared[cell + step * stride];
        neighbour = std::min(neighbour, before[cell] + static_cast<float>(step * step));
      }
    }
  }
  for (float& value : distances_m_) value = std::sqrt(value) * cell_m;
}

float LightField::obstacle_distance(vec3 position) const {
  const vec3 point = to_grid(position);
  const glm::ivec3 cell(point);
  const vec3 weight = point - vec3(cell);
  const int row = cells_.x, slice = row * cells_.y;
  const auto in_slice = [&](const float* first) {
    return glm::mix(glm::mix(first[0], first[1], weight.x), glm::mix(first[row], first[row + 1], weight.x), weight.y);
  };
  const float* first = &distances_m_[index_of(cell)];
  return glm::mix(in_slice(first), in_slice(first + slice), weight.z);
}

/// In the open, a point that is lifted off a surface is nearest to that surface.
float LightField::openness(vec3 position, vec3 normal) const {
  float sum = 0;
  for (const float lift_m : {0.25f, 0.5f, 0.9f}) {
    const vec3 point = position + normal * lift_m;
    const float wall_distance = -largest(max(interior_.min - point, point - interior_.max));
    sum += glm::clamp(std::min(wall_distance, obstacle_distance(point)) / lift_m, 0.0f, 1.0f);
  }
  return sum / 3;
}

/// The narrowest cone about the segment that stays clear, against the cone that the lamp fills.
float LightField::visibility(vec3 from, vec3 to) const {
  constexpr float fixture_m = 0.5f;  // A lamp's own housing casts no shadow.
  const float length_m = distance(from, to);
  const vec3 direction = (to - from) / length_m;
  float visible = 1;
  for (float travelled = 0.15f; travelled < length_m - fixture_m && visible > 0;) {
    const float clearance = obstacle_distance(from + direction * travelled) - cell_m / 2;
    visible = std::min(visible, clearance / std::min(0.2f * travelled, 0.5f));
    travelled += std::max(clearance, cell_m);
  }
  return std::max(visible, 0.0f);
}

vec3 LightField::at(vec3 position, vec3 normal) const {
  const vec3 inside = clamp(position, interior_.min, interior_.max);
  if (distance(inside, position) > 2 * cell_m) normal = normalize(inside - position);
  position = inside;
  vec3 direct{0}, bounced = interior_.ambient;
  for (const Lamp& lamp : lamps_) {
    const vec3 to_lamp = lamp.position - position;
    if (dot(to_lamp, to_lamp) >= lamp.range_m * lamp.range_m) continue;
    const float distance_m = std::max(length(to_lamp), 0.01f);
    const float nearness = 1 - distance_m / lamp.range_m;
    const vec3 arriving = lamp.color * nearness * nearness;
    bounced += 0.07f * arriving;
    const float facing = (dot(normal, to_lamp) / distance_m + 0.2f) / 1.2f;
    if (facing * largest(arriving) > 0.004f) {
      direct += arriving * facing * visibility(position + normal * 0.15f, lamp.position);
    }
  }
  const float open = openness(position, normal);
  return 1.0f - exp(-(bounced * glm::mix(0.15f, 1.0f, open) + direct * glm::mix(0.45f, 1.0f, open)));
}

}  // namespace sightline::samples
