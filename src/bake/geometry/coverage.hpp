// How much of a picture triangles cover. A bound on distances says nothing about that once things are only a few
// pixels wide: every ball of a field may shrink to a sliver, each within its tolerance.
#pragma once

#include "bake/geometry/surface.hpp"

namespace sightline::bake::lod {

/// Views are along a few lines: 2 * line from one end, and the next from the other.
inline constexpr size_t line_count = 7;
inline constexpr size_t view_count = 2 * line_count;

using ViewAreas = std::array<float, view_count>;

/// Towards the eye. These are the axes and diagonals, turned a little: along the rows of a level, things hide each
/// other far more than from anywhere else.
inline vec3 view_direction(size_t view) {
  constexpr std::array<vec3, line_count> lines{{{0.933F, 0.281F, -0.226F},
                                                {-0.226F, 0.944F, 0.241F},
                                                {0.281F, -0.174F, 0.944F},
                                                {0.570F, 0.607F, 0.554F},
                                                {-0.507F, 0.282F, 0.815F},
                                                {0.246F, 0.808F, -0.536F},
                                                {-0.831F, 0.483F, -0.275F}}};
  return view % 2 == 0 ? lines[view / 2] : -lines[view / 2];
}

/// A triangle, as far as it hides things.
struct Blind {
  std::array<vec3, 3> corners{};
  bool two_sided = false;
};

/// For each blind, the area that it has in an orthographic view. `side` x `side` samples tell what hides what; areas
/// are exact where nothing does, however thin the blinds are.
std::vector<float> seen_areas(std::span<const Blind> blinds, size_t view, int side);

/// The area that something covers in each view, noted before it is simplified.
class Silhouette {
 public:
  explicit Silhouette(std::span<const Blind> blinds);
  Silhouette(const Surface& surface, std::span<const uint32_t> faces);

  /// Grows the faces about their centre until they cover as much on average. No point moves by more than `reach`, or
  /// out of the surface's bounds.
  void restore(Surface& surface, std::span<const uint32_t> faces, float reach) const;

  /// Whether the faces still cover most of it, from every side.
  bool kept_by(const Surface& surface, std::span<const uint32_t> faces) const;

  const ViewAreas& areas() const { return areas_; }
  float mean_area() const { return mean_area_; }

 private:
  ViewAreas areas_{};
  float mean_area_ = 0;
};

}  // namespace sightline::bake::lod
