// Modelling: a part is one mesh of a kit, put together from lofts, bevelled blocks, pipes and cards.
#pragma once

#include <string>
#include <vector>

#include "samples/gltf_builder.hpp"
#include "samples/procedural.hpp"

namespace sightline::samples {

/// A material, and how it is laid on a part.
struct Finish {
  MaterialId material{};
  vec2 repeat_m{0};  ///< The size of a tiling texture, which is projected along the part's axes. 0 keeps a mesh's UVs.
  bool casts_shadow = true;
  vec3 tint{1};  ///< Goes into vertex colours, so that it costs no material.

  Finish tinted(std::uint32_t hex) const { return {material, repeat_m, casts_shadow, linear(hex)}; }
};

/// Where something stands.
struct Spot {
  vec3 position{0};
  float yaw_degrees = 0;  ///< At 90, the thing's +Z points along +X.
  bool mirrored = false;  ///< In its own X.

  glm::quat rotation() const { return angleAxis(glm::radians(yaw_degrees), vec3(0, 1, 0)); }
  vec3 scale() const { return {mirrored ? -1 : 1, 1, 1}; }
  glm::mat4 matrix() const;
  vec3 operator*(vec3 point) const { return position + rotation() * (scale() * point); }
  Spot operator*(const Spot& inner) const;
};

/// A light that is painted into vertex colours.
struct Lamp {
  vec3 position{0};
  vec3 color{1};
  float range_m = 4;
};

using Outline = std::vector<vec2>;

/// Counter-clockwise and closed. All octagons have equally many points, so any two can be lofted.
Outline octagon(vec2 center, vec2 half_size, float lower_chamfer, float upper_chamfer);
Outline octagon(vec2 center, vec2 half_size, float chamfer = 0);

/// The sides and top of an octagon that stands on y = 0.
Outline arch(float half_width, float height, float chamfer = 0);

// An outline in space, seen counter-clockwise from +Z, from above and from below.
std::vector<vec3> upright(const Outline& outline, float z);
std::vector<vec3> level(const Outline& outline, float y);
std::vector<vec3> overhead(const Outline& outline, float y);

/// A polyline of a loft, and the finish of the band between it and the one before.
struct Ring {
  std::vector<vec3> points;
  Finish finish;
};

/// A point of a cross-section, and the finish of the band between it and the one before.
struct ProfilePoint {
  float z = 0;
  float y = 0;
  Finish finish;
};

struct Part {
  /// All the triangles of one material.
  struct Layer {
    MaterialId material{};
    bool casts_shadow = true;
    Mesh mesh;
  };

  std::string name;
  float max_edge_m = 0.375f;  ///< Faces are divided this finely, so that their vertices can carry light.
  std::vector<Layer> layers;
  std::vector<Lamp> lamps;

  void add(Mesh mesh, const Finish& finish);
  void add(const Part& other, const Spot& spot);

  /// Joins each ring to the next without cracks. Seen from the front, with a ring running to the right, the next one
  /// lies above it.
  void loft(const std::vector<Ring>& rings);

  /// Sweeps a cross-section along X. Where it rises it faces +Z.
  void extrude(float half_length, const std::vector<ProfilePoint>& profile);

  /// A quad() that is divided like a loft.
  void sheet(vec3 center, vec3 half_right, vec3 half_up, const Finish& finish);

  /// A box with rounded edges.
  void block(vec3 min, vec3 max, const Finish& finish, float bevel_m = 0.015f);

  /// A block from one point to another. Its section is horizontal in x.
  void beam(vec3 from, vec3 to, vec2 section_m, const Finish& finish);

  /// Open at both ends.
  void pipe(vec3 from, vec3 to, float radius_m, const Finish& finish);

  /// A lathe() about the vertical through `base`.
  void turn(vec3 base, const Outline& profile, const Finish& finish, int segments = 20);
};

}  // namespace sightline::samples
