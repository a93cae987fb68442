// The light inside one room, for painting into vertex colours. Soft shadows and corner shading both come from a
// distance field, which gives smooth results from a few look-ups where rays would need hundreds.
#pragma once

#include <vector>

#include "samples/part.hpp"

namespace sightline::samples {

/// The box between a room's floor, walls and ceiling. They shade corners, and cast no shadows.
struct Interior {
  vec3 min{0};
  vec3 max{0};
  vec3 ambient{0};
};

class LightField {
 public:
  /// `obstacles` holds the corners of the triangles that cast shadows.
  LightField(const Interior& interior, std::vector<Lamp> lamps, const std::vector<vec3>& obstacles);

  /// From 0 to 1. A point beyond the interior gets the light that falls on the wall in front of it.
  vec3 at(vec3 position, vec3 normal) const;

 private:
  void mark(vec3 a, vec3 b, vec3 c);
  void spread_distances();
  int index_of(glm::ivec3 cell) const { return cell.x + cells_.x * (cell.y + cells_.y * cell.z); }
  vec3 to_grid(vec3 position) const;
  float obstacle_distance(vec3 position) const;
  float openness(vec3 position, vec3 normal) const;
  float visibility(vec3 from, vec3 to) const;

  Interior interior_;
  std::vector<Lamp> lamps_;
  glm::ivec3 cells_;
  std::vector<float> distances_m_;
};

}  // namespace sightline::samples
