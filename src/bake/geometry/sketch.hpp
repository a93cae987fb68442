// What proxies are made of: loose, opaque triangles, each of one colour.
#pragma once

#include "bake/geometry/hierarchy.hpp"
#include "bake/geometry/swatches.hpp"

namespace sightline::bake::lod {

/// What a triangle needs of its material, as a vertex cannot carry it.
struct Finish {
  vec3 emissive{0};
  uint8_t metallic = 0;   ///< In steps of 1 / metallic_steps.
  uint8_t roughness = 0;  ///< In steps of 1 / roughness_steps.
  bool double_sided = false;
  bool unlit = false;
  bool casts_shadow = true;

  static constexpr float metallic_steps = 4;
  static constexpr float roughness_steps = 10;

  /// Equal for finishes that may share a material, when glows are told apart in `steps_per_stop` (at most 4).
  uint64_t kind(float steps_per_stop = 1) const;
  Material material() const;
};

struct SketchTriangle {
  std::array<vec3, 3> corners{};
  vec3 normal{0};  ///< For shading.
  vec3 color{0};
  Finish finish;
  uint8_t on_outline = 0;  ///< As in Hierarchy.

  /// Reverses the order of the corners.
  void turn_over() {
    std::swap(corners[1], corners[2]);
    on_outline = uint8_t((on_outline & 1) | ((on_outline & 2) << 1) | ((on_outline & 4) >> 1));
  }
};

struct Sketch {
  std::vector<SketchTriangle> triangles;
  float least_error = 0;  ///< What giving up the textures has cost.
};

/// The mesh as it is drawn at `tolerance`, in its own space. A cutout's triangles shrink to the area that is left.
Sketch sketch_mesh(const Hierarchy& mesh, float tolerance, const Material& material, const Swatches& swatches);

/// Fewer triangles that look the same within `tolerance`.
std::vector<SketchTriangle> simplify_sketch(std::span<const SketchTriangle> triangles, float tolerance);

}  // namespace sightline::bake::lod
