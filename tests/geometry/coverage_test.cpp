// Whatever replaces something far away must cover as much of the picture, in the same mean colour.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "bake/geometry/clusters.hpp"
#include "bake/geometry/vectors.hpp"
#include "geometry/cuts.hpp"

namespace sightline::test {
namespace {

using Triangles = std::vector<ShownTriangle>;

struct Picture {
  float area = 0;
  vec3 mean_color{0};
};

/// An orthographic picture of the triangles' vertex colours, from the direction `back`.
Picture photograph(const Triangles& triangles, const vec3& back, bool two_sided = false) {
  constexpr int side = 200;
  const vec3 right = normalize(cross(back, vec3(0.3F, 0.1F, 0.9F)));
  const mat3 view_from_world = transpose(mat3(right, cross(normalize(back), right), normalize(back)));
  Box bounds;
  for (const ShownTriangle& triangle : triangles) {
    for (const vec3& corner : triangle.corners) bounds.add(view_from_world * corner);
  }
  const vec3 pixel = vec3(vec2(bounds.size()) / float(side - 1), 1);
  std::vector<vec4> color_and_height(size_t(side) * side, vec4(-1));
  for (const ShownTriangle& triangle : triangles) {
    if (!two_sided && dot(triangle.area_vector(), back) <= 0) continue;
    std::array<vec3, 3> p{};
    for (int i = 0; i < 3; ++i) p[i] = (view_from_world * triangle.corners[i] - bounds.min) / pixel;
    const glm::mat2 weights_from_offset = inverse(glm::mat2(vec2(p[1] - p[0]), vec2(p[2] - p[0])));
    const Box box = bake::lod::bounds_of(p);
    for (int y = int(box.min.y); y <= int(box.max.y); ++y) {
      for (int x = int(box.min.x); x <= int(box.max.x); ++x) {
        const vec2 w = weights_from_offset * (vec2(x, y) - vec2(p[0]));
        const float height = p[0].z + w.x * (p[1].z - p[0].z) + w.y * (p[2].z - p[0].z);
        vec4& sample = color_and_height[size_t(y) * side + x];
        if (w.x >= 0 && w.y >= 0 && w.x + w.y <= 1 && height > sample.w)
          sample = {vec3(bake::lod::unpack_color(triangle.attributes[0].color)), height};
      }
    }
  }
  vec4 sum(0);
  for (const vec4& sample : color_and_height) sum += sample.w < 0 ? vec4(0) : vec4(vec3(sample), 1);
  return {sum.w * pixel.x * pixel.y, vec3(sum) / sum.w};
}

bake::Geometry ball(float radius) {
  bake::Geometry geometry;
  for (int axis = 0; axis < 3; ++axis) {
    const vec3 u = mat3(2)[axis];
    const vec3 v = mat3(2)[(axis + 1) % 3];
    append(geometry, quad_geometry(vec3(-1), v, u, 4));
    append(geometry, quad_geometry(vec3(1), -u, -v, 4));
  }
  for (size_t id = 0; id < geometry.positions.size(); ++id) {
    geometry.normals[id] = normalize(geometry.positions[id]);
    geometry.positions[id] = geometry.normals[id] * radius;
  }
  return geometry;
}

/// Fills a square of 2 m, but its corners are not where those of its neighbours are.
bake::Geometry staggered_tiles() {
  bake::Geometry tiles = box_geometry({vec3(0), {1.96F, 0.1F, 0.96F}});
  append(tiles, box_geometry({{1, 0, 1}, {2.96F, 0.1F, 1.96F}}));
  return tiles;
}

struct Thing {
  const char* name;
  bake::Geometry geometry;
  double pitch_m;
  bool two_sided = false;
};

std::vector<Thing> things() {
  return {{"overlapping balls", ball(1.2F), 2},
          {"touching balls", ball(1), 2},
          {"balls apart", ball(0.5F), 3},
          {"crates", box_geometry({vec3(0), vec3(1)}), 1.6},
          {"poles", box_geometry({vec3(0), {0.15F, 3, 0.15F}}), 2},
          {"tiles with joints", box_geometry({vec3(0), {1.96F, 0.1F, 1.96F}}), 2},
          {"staggered tiles", staggered_tiles(), 2},
          {"towers", box_geometry({vec3(0), {6, 14, 6}}), 10},
          {"crowns", crown_of_leaves(1), 4, true}};
}

Baked field_of(const Thing& thing, int side) {
  bake::Geometry geometry = thing.geometry;
  geometry.colors.assign(geometry.positions.size(), {0.8F, 0.3F, 0.1F, 1});
  bake::Material material = plain_material();
  material.double_sided = thing.two_sided;
  return Baked(floor_of(geometry, side, thing.pitch_m, material).scene());
}

/// The full-detail triangles that a district stands for.
Triangles replaced_by(const Baked& baked, uint32_t id) {
  const std::vector<bake::District>& districts = baked.level.districts;
  if (districts[id].error_m == 0) return district_triangles(baked, districts[id]);
  Triangles triangles;
  for (uint32_t child = 0; child < id; ++child) {
    if (districts[child].parent == id) std::ranges::copy(replaced_by(baked, child), std::back_inserter(triangles));
  }
  return triangles;
}

TEST(Coverage, ProxiesKeepThatOfWhatTheyReplace) {
  for (const Thing& thing : things()) {
    const Baked baked = field_of(thing, thing.two_sided ? 16 : 32);
    const std::vector<bake::District>& districts = baked.level.districts;
    ASSERT_NE(districts[0].parent, no_index) << thing.name;
    for (uint32_t id = districts[0].parent; id != no_index; id = districts[id].parent) {
      const Triangles original = replaced_by(baked, id);
      const Triangles proxy = district_triangles(baked, districts[id]);
      for (const vec3& back : {vec3(0.2F, 1, 0.3F), vec3(-1, 0.8F, 0.35F), vec3(0.6F, -0.4F, -1)}) {
        SCOPED_TRACE(testing::Message() << thing.name << " at " << districts[id].error_m << " m, from y " << back.y);
        const Picture expected = photograph(original, back, thing.two_sided);
        const Picture shown = photograph(proxy, back, thing.two_sided);
        EXPECT_GT(shown.area / expected.area, 0.85F);
        // From above, a crowd shows less than any convex solid that covers as much from its sides.
        EXPECT_LT(shown.area / expected.area, back.y == 1 ? 1.45F : 1.1F);
        EXPECT_LT(distance(shown.mean_color, expected.mean_color), 0.02F);
      }
    }
  }
}

TEST(Coverage, AProxyHasTheColourSeenAndNotThatOfWhatIsHidden) {
  bake::Geometry covered = ball(1.2F);
  covered.colors.assign(covered.positions.size(), {1, 0, 0, 1});
  bake::Geometry core = ball(1);
  core.colors.assign(core.positions.size(), {0, 1, 0, 1});
  append(covered, core);
  const Baked baked(floor_of(covered, 16, 3).scene());
  const Picture shown = photograph(district_triangles(baked, baked.level.districts.back()), {0.2F, 1, 0.3F});
  EXPECT_GT(baked.level.districts.back().error_m, 0);
  EXPECT_LT(distance(shown.mean_color, vec3(1, 0, 0)), 0.15F);
}

RC_GTEST_PROP(Coverage, NoLevelOfAMeshShrinksOrVanishes, ()) {
  static const std::array fields{field_of({"ball", ball(0.5F), 3}, 3),
                                 field_of({"crate", box_geometry({vec3(0), vec3(1)}), 3}, 3),
                                 field_of({"post", box_geometry({vec3(0), {0.4F, 2, 0.4F}}), 3}, 3)};
  const bake::lod::Hierarchy& mesh = fields[*rc::gen::inRange<size_t>(0, fields.size())].hierarchies[0];
  const vec3 back(*rc::gen::inRange(-9, 10), *rc::gen::inRange(-9, 10), float(*rc::gen::inRange(-9, 10)) + 0.5F);
  const float tolerance = float(*rc::gen::inRange(1, 40)) / 20;
  RC_ASSERT(photograph(shown_at(mesh, tolerance), back).area >= 0.4F * photograph(shown_at(mesh, 0), back).area);
}

}  // namespace
}  // namespace sightline::test
