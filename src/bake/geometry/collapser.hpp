// Edge collapses under a measured error.
//
// Quadrics average over planes, and on hard-edged art they err both ways: a thin slab may lose half its outline, while
// a shallow groove blocks every collapse across it. So each collapse is tested instead against points of the finer
// surface, in both directions, after Klein et al., Mesh Reduction with Error Control.
#pragma once

#include "bake/geometry/surface.hpp"

namespace sightline::bake::lod {

class Collapser {
 public:
  explicit Collapser(Surface& surface);

  /// Makes every collapse that keeps the error within `tolerance`. Between calls faces may be removed and points moved.
  void run(float tolerance);

 private:
  /// `from` disappears, and `to` goes to `position`.
  struct Collapse {
    uint32_t from = 0;
    uint32_t to = 0;
    vec3 position{0};
  };
  struct Changed {
    uint32_t id = 0;
    Face face;
  };

  void find_bridges(float reach);
  bool remove_point(uint32_t point);
  void gather_fan(uint32_t point, std::vector<Shape>& shapes, uint32_t except = no_index);
  /// Each gives the error, or else a lower bound of it that is above the tolerance.
  float plan(const Collapse& collapse);
  float plan_faces(const Collapse& collapse);
  float plan_attributes(const Collapse& collapse, const Shape& before, const Shape& after, Face& face) const;
  float error_of_lost_surface();
  float error_of_new_surface(const Collapse& collapse);
  /// Any match within the tolerance. That of `likely_face` is tried first.
  Match match_near(const Witness& witness, std::span<const Shape> shapes, uint32_t likely_face) const;
  Witness witness_on(const Shape& shape, const vec3& position, float strictness) const;
  void commit(const Collapse& collapse);

  Surface& surface_;
  float tolerance_ = 0;
  std::vector<Shape> shapes_;                ///< By face.
  std::vector<std::vector<uint32_t>> fans_;  ///< The faces at each point, and some that have been removed.
  std::vector<float> least_error_;           ///< No collapse of the point is cheaper, until its fan changes.
  std::vector<uint32_t> bridges_;            ///< For each point, a near one that it has no edge to.
  std::vector<uint8_t> grown_;               ///< The points that have taken in another during this pass.

  // The planned collapse. Shapes of faces that it changes come before those that it leaves.
  std::vector<Shape> before_;
  std::vector<Shape> after_;
  size_t own_count_ = 0;      ///< In `before_`, the faces at the point that disappears.
  size_t changed_count_ = 0;  ///< In `before_`, those and the others that move.
  std::vector<Changed> changed_;
  std::vector<Witness> corner_witnesses_;
  std::vector<std::pair<float, uint32_t>> targets_;
  std::vector<std::pair<uint32_t, Match>> moves_;  ///< Where each witness of the changed faces would go.
};

}  // namespace sightline::bake::lod
