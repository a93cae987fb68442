#include "support/scene_builder.hpp"

namespace sightline::test {

bake::Geometry box_geometry(const Box& box) {
  const mat3 sides(box.size().x, 0, 0, 0, box.size().y, 0, 0, 0, box.size().z);
  bake::Geometry geometry;
  for (int axis = 0; axis < 3; ++axis) {
    const vec3 u = sides[(axis + 1) % 3];
    const vec3 v = sides[(axis + 2) % 3];
    append(geometry, quad_geometry(box.min, v, u));
    append(geometry, quad_geometry(box.min + sides[axis], u, v));
  }
  return geometry;
}

bake::Geometry quad_geometry(const vec3& corner, const vec3& u, const vec3& v, uint32_t cells) {
  bake::Geometry geometry;
  for (uint32_t y = 0; y <= cells; ++y) {
    for (uint32_t x = 0; x <= cells; ++x) {
      const auto here = uint32_t(geometry.positions.size());
      const vec2 uv = vec2(x, y) / float(cells);
      geometry.positions.push_back(corner + uv.x * u + uv.y * v);
      geometry.normals.push_back(normalize(cross(u, v)));
      geometry.uv0.push_back(uv);
      if (x == cells || y == cells) continue;
      const uint32_t above = here + cells + 1;
      geometry.indices.insert(geometry.indices.end(), {here, here + 1, above + 1, here, above + 1, above});
    }
  }
  return geometry;
}

void append(bake::Geometry& whole, const bake::Geometry& part) {
  for (const uint32_t index : part.indices) whole.indices.push_back(index + uint32_t(whole.positions.size()));
  const auto extend = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  extend(whole.positions, part.positions);
  extend(whole.normals, part.normals);
  extend(whole.tangents, part.tangents);
  extend(whole.uv0, part.uv0);
  extend(whole.uv1, part.uv1);
  extend(whole.colors, part.colors);
}

bake::Material plain_material(const vec4& color, pack::AlphaMode alpha_mode) {
  bake::Material material;
  material.base_color = {color.r, color.g, color.b, color.a};
  material.alpha_mode = alpha_mode;
  material.metallic = 0;
  return material;
}

SceneBuilder::SceneBuilder() {
  scene_.name = "test.glb";
  add_material(plain_material());
}

uint32_t SceneBuilder::add_material(bake::Material material) {
  scene_.materials.push_back(std::move(material));
  return uint32_t(scene_.materials.size() - 1);
}

uint32_t SceneBuilder::add_geometry(bake::Geometry geometry) {
  scene_.geometries.push_back(std::move(geometry));
  return uint32_t(scene_.geometries.size() - 1);
}

uint32_t SceneBuilder::place(uint32_t geometry, const NodeDef& def) {
  const auto node = uint32_t(scene_.nodes.size());
  scene_.nodes.push_back({"node " + std::to_string(node), {}, def.world_from_node, def.marks});
  scene_.placements.push_back({node, geometry, def.material, def.world_from_node});
  return node;
}

uint32_t SceneBuilder::place(bake::Geometry geometry, const NodeDef& def) {
  return place(add_geometry(std::move(geometry)), def);
}

uint32_t SceneBuilder::box(const vec3& min, const vec3& max, const NodeDef& def) {
  return place(box_geometry({min, max}), def);
}

uint32_t SceneBuilder::quad(const vec3& corner, const vec3& u, const vec3& v, const NodeDef& def) {
  return place(quad_geometry(corner, u, v), def);
}

}  // namespace sightline::test
