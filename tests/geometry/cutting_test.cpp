#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <random>
#include <set>

#include "bake/geometry/districts.hpp"
#include "geometry/fixtures.hpp"

namespace sightline::test {
namespace {

using pack::PieceFlags;

SceneBuilder scattered_props(uint32_t count, uint32_t seed) {
  SceneBuilder builder;
  const uint32_t prop = builder.add_geometry(box_geometry({vec3(0), vec3(1)}));
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> coordinate(-200, 300);
  for (uint32_t i = 0; i < count; ++i) builder.place(prop, at({coordinate(random), 0, coordinate(random)}));
  return builder;
}

TEST(Cutting, KitPartsStayWholeAndInstanced) {
  SceneBuilder builder;
  const uint32_t building = builder.add_geometry(terrain(30, 30));
  const uint32_t ground = builder.add_geometry(terrain(100, 4));
  for (int i = 0; i < 5; ++i) {
    builder.place(building, at({i * 100, 0, 0}));
    builder.place(ground, at({i * 100, 0, 0}));
  }
  const bake::Level level = cut(builder.scene());
  EXPECT_EQ(level.meshes.size(), 2U);
  EXPECT_EQ(level.pieces.size(), 10U);
}

TEST(Cutting, SizeIsMeasuredInWorldMetres) {
  SceneBuilder builder;
  builder.place(terrain(0.5F, 32), {.world_from_node = {.linear = mat3(100)}});
  const bake::Level level = cut(builder.scene());
  EXPECT_GT(level.pieces.size(), 60U);
  for (const bake::Piece& piece : level.pieces) EXPECT_LT(piece.bounds.size().x, 8);
}

RC_GTEST_PROP(Cutting, PartsShareOutTheTrianglesAndFlagWhatTheyShare, ()) {
  const bake::Geometry whole = terrain(float(*rc::gen::inRange(17, 200)), *rc::gen::inRange(1U, 16U));
  SceneBuilder builder;
  builder.place(whole);
  const bake::Level level = cut(builder.scene());

  std::vector<Corners> triangles;
  std::map<Vec3, int> users;
  for (const bake::Mesh& mesh : level.meshes) {
    std::ranges::copy(triangles_of(mesh.geometry), std::back_inserter(triangles));
    for (const vec3& position : mesh.geometry.positions) ++users[to_api(position)];
  }
  RC_ASSERT(sorted(triangles) == sorted(triangles_of(whole)));
  for (const bake::Mesh& mesh : level.meshes) {
    for (size_t i = 0; i < mesh.geometry.positions.size(); ++i) {
      const bool flagged = !mesh.on_cut.empty() && mesh.on_cut[i] != 0;
      RC_ASSERT(flagged == (users[to_api(mesh.geometry.positions[i])] > 1));
    }
  }
}

TEST(Cutting, FlagsFollowTheMarks) {
  SceneBuilder builder;
  const uint32_t glass = builder.add_material(plain_material(vec4(0.5F), pack::AlphaMode::blended));
  const std::vector<std::pair<NodeDef, PieceFlags>> cases{
      {{}, PieceFlags::hides_in_sets},
      {{.material = glass}, PieceFlags::NONE},
      {{.marks = {.dynamic = true}}, PieceFlags::outside_sets},
      {{.marks = {.excluded = true, .cast_shadow = false}}, PieceFlags::outside_sets | PieceFlags::no_shadow},
      {{.marks = {.billboard = true, .lod = false}}, PieceFlags::billboard | PieceFlags::no_lod},
      {{.marks = {.occluder = true, .drawn = false}}, PieceFlags::occluder | PieceFlags::occluder_only}};
  for (const auto& [def, flags] : cases) builder.box(vec3(0), vec3(1), def);
  builder.box(vec3(0), vec3(1), {.marks = {.collider = true, .drawn = false}});

  const bake::Level level = cut(builder.scene());
  ASSERT_EQ(level.pieces.size(), cases.size());
  for (const bake::Piece& piece : level.pieces) {
    EXPECT_EQ(piece.flags, cases[piece.node].second) << piece.node;
    EXPECT_EQ(piece.bounds.contains(dvec3(-1)), cases[piece.node].first.marks.billboard);
  }
  for (const bake::District& district : level.districts) {
    const bake::Piece& first = level.pieces[district.first_piece];
    if (bake::lod::proxy_may_replace(first, builder.scene())) {
      EXPECT_EQ(district.piece_count, 1U);
    }
  }
}

TEST(Districts, AreNearlyFullAndCompact) {
  const bake::Level level = cut(scattered_props(20000, 1).scene());
  EXPECT_LT(level.districts.size(), 20000U / 56);
  uint32_t next = 0;
  double area = 0;
  for (const bake::District& district : level.districts) {
    EXPECT_EQ(district.first_piece, next);
    EXPECT_LE(district.piece_count, 64U);
    next += district.piece_count;
    area += district.bounds.size().x * district.bounds.size().z;
  }
  EXPECT_EQ(next, 20000U);
  EXPECT_LT(area, 1.1 * 500 * 500);
}

TEST(Districts, MovingOnePropChangesFewOfThem) {
  const auto memberships = [](const bake::Level& level) {
    std::set<std::vector<uint32_t>> lists;
    for (const bake::District& district : level.districts) {
      std::vector<uint32_t> nodes(district.piece_count);
      for (uint32_t i = 0; i < nodes.size(); ++i) nodes[i] = level.pieces[district.first_piece + i].node;
      lists.insert(nodes);
    }
    return lists;
  };
  SceneBuilder builder = scattered_props(20000, 2);
  const auto before = memberships(cut(builder.scene()));
  builder.scene().placements[7].world_from_mesh.translation *= -0.5;
  const auto after = memberships(cut(builder.scene()));
  EXPECT_LE(std::ranges::count_if(after, [&](const auto& nodes) { return !before.contains(nodes); }), 32);
}

TEST(Districts, AnAuthoredLodGroupIsAChain) {
  SceneBuilder builder;
  for (const uint32_t lod_level : {3U, 0U, 1U}) {
    builder.box(vec3(0), vec3(2), {.marks = {.lod_group = 5, .lod_level = lod_level}});
  }
  const bake::Level level = cut(builder.scene());
  ASSERT_EQ(level.districts.size(), 3U);
  EXPECT_EQ(level.pieces[0].node, 1U);
  EXPECT_EQ(level.districts[0].error_m, 0);
  for (uint32_t i = 0; i < 2; ++i) {
    EXPECT_EQ(level.districts[i].parent, i + 1);
    EXPECT_GT(level.districts[i + 1].error_m, level.districts[i].error_m);
  }
  EXPECT_EQ(level.districts[2].parent, no_index);

  for (bake::Node& node : builder.scene().nodes) node.marks.lod = false;
  const bake::Level fixed = cut(builder.scene());
  ASSERT_EQ(fixed.pieces.size(), 1U);
  EXPECT_EQ(fixed.pieces[0].node, 1U);
}

}  // namespace
}  // namespace sightline::test
