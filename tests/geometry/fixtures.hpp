// What the geometry tests share: the stages run on a scene, and triangles in a form that can be compared.
#pragma once

#include <algorithm>
#include <array>
#include <random>

#include "bake/geometry/geometry.hpp"
#include "support/scene_builder.hpp"

namespace sightline::test {

inline bake::Level cut(const bake::Scene& scene) {
  const BakeDef def;
  bake::Context context(def);
  return bake::cut_level(scene, context);
}

/// A scene after the geometry stages.
struct Baked {
  explicit Baked(bake::Scene source, const BakeDef& def = {}) : scene(std::move(source)) {
    bake::Context context(def);
    level = bake::cut_level(scene, context);
    hierarchies = bake::build_lods(scene, level, context);
  }

  bake::Scene scene;
  bake::Level level;
  std::vector<bake::lod::Hierarchy> hierarchies;
};

inline NodeDef at(const dvec3& origin, uint32_t material = 0) {
  return {.material = material, .world_from_node = {.translation = origin}};
}

/// A triangle's corners, starting from the least, so that equal triangles compare equal.
using Corners = std::array<Vec3, 3>;

inline Corners corners_of(const vec3& a, const vec3& b, const vec3& c) {
  Corners corners{to_api(a), to_api(b), to_api(c)};
  std::ranges::rotate(corners, std::ranges::min_element(corners));
  return corners;
}

template <class Index>
std::vector<Corners> triangles_of(const std::vector<vec3>& positions, std::span<const Index> indices) {
  std::vector<Corners> triangles;
  for (size_t i = 0; i < indices.size(); i += 3) {
    triangles.push_back(corners_of(positions[indices[i]], positions[indices[i + 1]], positions[indices[i + 2]]));
  }
  return triangles;
}

inline std::vector<Corners> triangles_of(const bake::Geometry& geometry) {
  return triangles_of(geometry.positions, std::span(geometry.indices));
}

inline std::vector<Corners> sorted(std::vector<Corners> triangles) {
  std::ranges::sort(triangles);
  return triangles;
}

/// A square of rolling ground with `cells` x `cells` quads.
inline bake::Geometry terrain(float size_m, uint32_t cells, float phase = 0) {
  bake::Geometry geometry = quad_geometry(vec3(0), {0, 0, size_m}, {size_m, 0, 0}, cells);
  for (vec3& p : geometry.positions)
    p.y = size_m / 30 * std::sin(9 * p.x / size_m + phase) * std::cos(7 * p.z / size_m);
  return geometry;
}

inline SceneBuilder floor_of(const bake::Geometry& tile, int side, double pitch_m,
                             const bake::Material& material = plain_material()) {
  SceneBuilder builder;
  const uint32_t geometry = builder.add_geometry(tile);
  const uint32_t paint = builder.add_material(material);
  for (int x = 0; x < side; ++x) {
    for (int z = 0; z < side; ++z) builder.place(geometry, at(dvec3(x, 0, z) * pitch_m, paint));
  }
  return builder;
}

inline bake::Geometry crown_of_leaves(uint32_t seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<float> unit(-1, 1);
  const auto any_vector = [&] { return vec3{unit(random), unit(random), unit(random)}; };
  bake::Geometry crown;
  for (int leaf = 0; leaf < 600; ++leaf) {
    const vec3 u = normalize(any_vector());
    const vec3 v = normalize(cross(u, any_vector()));
    append(crown, quad_geometry(any_vector() * 2.F, u * 0.15F, v * 0.15F));
  }
  return crown;
}

}  // namespace sightline::test
