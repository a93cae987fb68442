#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <tbb/task_arena.h>

#include "bake/geometry/clusters.hpp"
#include "geometry/cuts.hpp"
#include "support/files.hpp"

namespace sightline::test {
namespace {

using bake::lod::Hierarchy;

/// Ten metres of ground in one piece, dense enough for many groups.
const Hierarchy& dense_ground() {
  static const Hierarchy mesh = [] {
    SceneBuilder builder;
    builder.place(terrain(10, 80));
    return Baked(builder.scene()).hierarchies.at(0);
  }();
  return mesh;
}

/// A slab of 4 x 4 m with loose studs on it. Each box takes its colour from one spot of a palette.
bake::Geometry studded_tile() {
  bake::Geometry tile;
  const auto add_box = [&](const Box& box, float u) {
    bake::Geometry part = box_geometry(box);
    std::ranges::fill(part.uv0, vec2(u, 0.5F));
    append(tile, part);
  };
  add_box({{0, -0.5F, 0}, {4, 0, 4}}, 0.25F);
  for (int x = 0; x < 5; ++x) {
    for (int z = 0; z < 5; ++z) {
      const vec3 corner = vec3(x, 0, z) * 0.7F + vec3(0.5F, 0, 0.5F);
      add_box({corner, corner + vec3(0.2F, 0.05F, 0.2F)}, 0.75F);
    }
  }
  return tile;
}

Hash hash_of_meshes(const Baked& baked) {
  Hash hash;
  for (const Hierarchy& mesh : baked.hierarchies) {
    hash = hash_of(hash, mesh.clusters, mesh.groups, mesh.positions, mesh.attributes, mesh.triangles);
  }
  return hash;
}

TEST(Hierarchy, ErrorsAndBoundsGrowTowardsTheRoot) {
  const Hierarchy& mesh = dense_ground();
  ASSERT_GT(mesh.groups.size(), 10U);
  for (const Hierarchy::Cluster& cluster : mesh.clusters) {
    if (cluster.group == no_index) continue;
    const Hierarchy::Group& group = mesh.groups[cluster.group];
    const Hierarchy::Group finer =
        cluster.finer_group == no_index ? Hierarchy::Group{cluster.sphere} : mesh.groups[cluster.finer_group];
    EXPECT_GT(group.error, finer.error);
    EXPECT_GE(group.sphere.w, distance(vec3(group.sphere), vec3(finer.sphere)) + finer.sphere.w);
  }
  EXPECT_EQ(shown_at(mesh, 0).size(), 12800U);
  EXPECT_LT(shown_at(mesh, 10).size(), 40U);
}

RC_GTEST_PROP(Hierarchy, EveryCutIsWatertight, ()) {
  const vec3 eye(*rc::gen::inRange(-20, 30), *rc::gen::inRange(0, 5), *rc::gen::inRange(-20, 30));
  const auto shown = shown_from(dense_ground(), eye, float(*rc::gen::inRange(2, 20)) / 1000);
  for (const auto& [from, to] : open_edges(shown)) {
    const auto on_rim = [&](int axis) { return from[axis] == to[axis] && (from[axis] == 0 || from[axis] == 10); };
    RC_ASSERT(on_rim(0) || on_rim(2));
  }
}

RC_GTEST_PROP(Hierarchy, TheSurfaceStaysNearTheOriginal, ()) {
  static const auto original = shown_at(dense_ground(), 0);
  const float tolerance = float(*rc::gen::inRange(3, 200)) / 500;
  const float x = float(*rc::gen::inRange(1, 999)) / 100;
  const float z = float(*rc::gen::inRange(1, 999)) / 100;
  const std::optional<float> height = height_at(shown_at(dense_ground(), tolerance), x, z);
  RC_ASSERT(height.has_value());
  // The error is measured at samples, and along the normal instead of upwards.
  RC_ASSERT(std::abs(*height - *height_at(original, x, z)) <= 1.5F * tolerance);
}

TEST(Hierarchy, TheFarEndIsCoarser) {
  const auto shown = shown_from(dense_ground(), {0, 0.5F, 5}, 0.006F);
  const auto near = size_t(std::ranges::count_if(shown, [](const ShownTriangle& t) { return t.corners[0].x < 5; }));
  EXPECT_GT(near, (shown.size() - near) * 3 / 2);
}

TEST(Hierarchy, AKitPartKeepsItsOutlineAndItsPalette) {
  const Baked baked(floor_of(studded_tile(), 3, 4).scene());
  EXPECT_LE(shown_at(baked.hierarchies[0], 0.5F).size(), 12U);
  for (const float tolerance : {0.05F, 0.2F, 0.5F, 1.F}) {
    const auto shown = shown_at(baked.hierarchies[0], tolerance);
    for (const float x : {0.001F, 3.999F}) {
      for (const float z : {0.001F, 2.F, 3.999F}) EXPECT_NEAR(height_at(shown, x, z).value_or(9), 0, tolerance / 3);
    }
    for (const ShownTriangle& triangle : shown) {
      for (const auto& corner : triangle.attributes) EXPECT_EQ(corner.u, triangle.attributes[0].u);
      EXPECT_GT(dot(shared::decode_normal(triangle.attributes[0].frame), normalize(triangle.area_vector())), 0.5F);
    }
  }
}

TEST(Hierarchy, ATwoSidedSlabIsNotFlattenedOntoItsUnderside) {
  bake::Geometry slab = box_geometry({vec3(0), {4, 0.1F, 4}});
  for (const vec3& normal : slab.normals) slab.colors.emplace_back(normal.y < 0 ? 0.2F : 1.F);
  bake::Material material = plain_material();
  material.double_sided = true;
  const Baked baked(floor_of(slab, 3, 4, material).scene());
  Box bounds;
  for (const ShownTriangle& triangle : shown_at(baked.hierarchies[0], 1)) {
    for (const vec3& corner : triangle.corners) bounds.add(corner);
  }
  EXPECT_GT(bounds.size().y, 0.05F);
}

TEST(Hierarchy, VertexColoursDoNotSpread) {
  // A flat floor with a soft shadow along one wall, too faint to be a feature.
  bake::Geometry floor = quad_geometry(vec3(0), {0, 0, 4}, {4, 0, 0}, 32);
  const auto tone_at = [](float x) { return std::min(0.962F + 0.04F * x, 1.F); };
  for (const vec3& p : floor.positions) floor.colors.emplace_back(vec3(tone_at(p.x) * tone_at(p.x)), 1);
  SceneBuilder builder;
  builder.place(floor);
  const auto shown = shown_at(Baked(builder.scene()).hierarchies.at(0), 0.1F);
  EXPECT_LT(shown.size(), 600U);
  for (const ShownTriangle& triangle : shown) {
    vec2 x_and_color(0);
    for (int i = 0; i < 3; ++i)
      x_and_color += vec2(triangle.corners[i].x, bake::lod::unpack_color(triangle.attributes[i].color).r) / 3.F;
    EXPECT_NEAR(std::sqrt(x_and_color.y), tone_at(x_and_color.x), 0.01F);
  }
}

TEST(Hierarchy, ConesCullHardEdgedParts) {
  const Baked baked(floor_of(studded_tile(), 1, 4).scene());
  uint32_t culled = 0;
  for (const Hierarchy::Cluster& cluster : baked.hierarchies[0].clusters) {
    const vec4 cone = vec4(cluster.cone) / 127.F;
    if (cluster.level == 0 && dot(normalize(vec3(3, -2, 1)), vec3(cone)) >= cone.w) culled += cluster.triangle_count;
  }
  EXPECT_GT(culled, 312U * 4 / 10);
}

TEST(Hierarchy, LeavesThinOutAndKeepTheirArea) {
  bake::Material material = plain_material(vec4(1), pack::AlphaMode::cutout);
  material.double_sided = true;
  const Baked baked(floor_of(crown_of_leaves(1), 1, 0, material).scene());
  const auto shown = shown_at(baked.hierarchies[0], 0.6F);
  EXPECT_LT(shown.size(), 600U);
  EXPECT_NEAR(area_of(shown) / area_of(shown_at(baked.hierarchies[0], 0)), 1, 0.25);
}

TEST(Hierarchy, NoLodMeansOneLevel) {
  SceneBuilder builder;
  builder.place(terrain(10, 10), {.marks = {.lod = false}});
  EXPECT_TRUE(Baked(builder.scene()).hierarchies.at(0).groups.empty());
}

TEST(Lods, DependOnNeitherThreadsNorCache) {
  const auto run = [](int threads, const std::filesystem::path& cache) {
    return tbb::task_arena(threads).execute(
        [&] { return hash_of_meshes(Baked(floor_of(studded_tile(), 16, 4).scene(), {.cache_folder = cache})); });
  };
  const ScratchFolder cache;
  const Hash plain = run(1, {});
  EXPECT_EQ(run(4, cache.path()), plain);
  EXPECT_FALSE(std::filesystem::is_empty(cache.path()));
  EXPECT_EQ(run(2, cache.path()), plain);
}

TEST(Proxies, FormATreeThatCoversTheFloorInItsColour) {
  bake::Material material = plain_material({0.8F, 0.2F, 0.1F, 1});
  material.emissive = {0.5F, 0, 0};
  material.metallic = 1;
  const Baked baked(floor_of(studded_tile(), 32, 4, material).scene());
  const std::vector<bake::District>& districts = baked.level.districts;
  for (uint32_t id = 0; id + 1 < districts.size(); ++id) {
    ASSERT_LT(districts[id].parent, districts.size());
    const bake::District& parent = districts[districts[id].parent];
    EXPECT_GT(districts[id].parent, id);
    EXPECT_GT(parent.error_m, districts[id].error_m);
    EXPECT_TRUE(parent.bounds.contains(districts[id].bounds.min) && parent.bounds.contains(districts[id].bounds.max));
  }

  const auto top = district_triangles(baked, districts.back());
  EXPECT_LT(top.size(), 100U);
  for (int x = 0; x < 128; x += 3) {
    for (int z = 0; z < 128; z += 3) EXPECT_TRUE(height_at(top, float(x) + 0.5F, float(z) + 0.5F)) << x << " " << z;
  }
  for (const ShownTriangle& triangle : top) {
    EXPECT_LT(distance(bake::lod::unpack_color(triangle.attributes[0].color), vec4(0.8F, 0.2F, 0.1F, 1)), 0.01F);
  }
  const bake::Piece& proxy = baked.level.pieces.back();
  EXPECT_EQ(proxy.flags, pack::PieceFlags::proxy);
  EXPECT_EQ(proxy.node, no_index);
  EXPECT_NEAR(baked.scene.materials[proxy.material].emissive.x(), 0.5F, 0.05F);
  EXPECT_EQ(baked.scene.materials[proxy.material].metallic, 1);
}

TEST(Proxies, TakeOverBeforeTinyPiecesAreDropped) {
  const Baked baked(floor_of(quad_geometry(vec3(0), {0, 0, 0.05F}, {0.05F, 0, 0}), 32, 0.05).scene());
  for (const bake::District& district : baked.level.districts) {
    if (district.error_m > 0) continue;
    ASSERT_NE(district.parent, no_index);
    EXPECT_LE(baked.level.districts[district.parent].error_m, 2 * 0.05F);
  }
  EXPECT_NEAR(area_of(district_triangles(baked, baked.level.districts.back())), 1.6F * 1.6F, 0.05F);
}

TEST(Proxies, LeaveOutWhatMovesOrIsSeenThrough) {
  SceneBuilder moving = floor_of(studded_tile(), 10, 4);
  for (bake::Node& node : moving.scene().nodes) node.marks.dynamic = true;
  EXPECT_EQ(Baked(moving.scene()).level.pieces.size(), 100U);
  SceneBuilder glass = floor_of(studded_tile(), 10, 4, plain_material(vec4(0.5F), pack::AlphaMode::blended));
  EXPECT_EQ(Baked(glass.scene()).level.pieces.size(), 100U);
}

}  // namespace
}  // namespace sightline::test
