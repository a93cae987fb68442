// Scenes made in memory, for tests of the stages that follow the importer.
#pragma once

#include "bake/scene.hpp"

namespace sightline::test {

/// A closed box with flat faces that look outwards.
bake::Geometry box_geometry(const Box& box);

/// The parallelogram at `corner` with the sides `u` and `v`, as `cells` x `cells` quads. It faces `cross(u, v)`, and
/// its UVs run from 0 to 1.
bake::Geometry quad_geometry(const vec3& corner, const vec3& u, const vec3& v, uint32_t cells = 1);

/// Adds the triangles of `part` to `whole`, which is empty or has the same attributes.
void append(bake::Geometry& whole, const bake::Geometry& part);

/// A matt, untextured material.
bake::Material plain_material(const vec4& color = vec4(1), pack::AlphaMode alpha_mode = pack::AlphaMode::opaque);

/// How a node looks and what its author said about it. Material 0 is white and opaque.
struct NodeDef {
  uint32_t material = 0;
  bake::Marks marks{};
  Affine world_from_node{};
};

/// Each call of place, box or quad adds a node with one placement, and returns the index of both.
class SceneBuilder {
 public:
  SceneBuilder();

  uint32_t add_material(bake::Material material);
  uint32_t add_geometry(bake::Geometry geometry);

  uint32_t place(uint32_t geometry, const NodeDef& def = {});
  uint32_t place(bake::Geometry geometry, const NodeDef& def = {});
  uint32_t box(const vec3& min, const vec3& max, const NodeDef& def = {});
  uint32_t quad(const vec3& corner, const vec3& u, const vec3& v, const NodeDef& def = {});

  bake::Scene& scene() { return scene_; }

 private:
  bake::Scene scene_;
};

}  // namespace sightline::test
