#include <meshoptimizer.h>
#include <rapidcheck.h>

#include <format>

#include "bake/import/surface.hpp"
#include "test_level.hpp"

namespace sightline::test {
namespace {

using namespace bake;
using namespace testing;
using Meshes = TestLevel;
using Nodes = TestLevel;

auto is_triangle(dvec3 a, dvec3 b, dvec3 c) { return ElementsAre(is_near(a), is_near(b), is_near(c)); }

TEST_F(Nodes, ComposeInDoublePrecisionAndScale) {
  set("/nodes", R"([{"translation": [5000000.25, 0, 0], "rotation": [0, 0, 2, 2], "children": [1]},
                    {"matrix": [-2,0,0,0, 0,3,0,0, 0,0,1,0, 0,0.002,0,1], "mesh": 0}])");
  def.settings.import.scale = 2;
  const Scene scene = import();
  constexpr double x = 10000000.496;
  EXPECT_THAT(corners(scene), is_triangle({x, 0, 0}, {x, -4, 0}, {x - 6, 0, 0}));
  EXPECT_TRUE(scene.placements[0].world_from_mesh.mirrors());
  EXPECT_THAT(scene.nodes[0].children, ElementsAre(1));
}

TEST_F(Nodes, AFlattenedMeshStaysAndAVanishedOneGoes) {
  set("/nodes",
      R"([{"mesh": 0, "scale": [2, 2, 0], "rotation": [0, 1, 0, 0]}, {"name": "Gone", "mesh": 0, "scale": [0, 0, 0]}])");
  const Scene scene = import();
  ASSERT_EQ(scene.placements.size(), 1);
  EXPECT_THAT(corners(scene), is_triangle({0, 0, 0}, {-2, 0, 0}, {0, 2, 0}));
  EXPECT_GT(determinant(scene.placements[0].world_from_mesh.linear), 0);
  EXPECT_THAT(warnings, one_warning("\"Gone\": left out"));
}

TEST_F(Nodes, NestToAnyDepth) {
  constexpr int depth = 50000;
  std::string nodes = "[";
  for (int i = 1; i <= depth; ++i) nodes += std::format(R"({{"children": [{}], "translation": [1, 0, 0]}},)", i);
  set("/nodes", nodes + R"({"mesh": 0}])");
  EXPECT_EQ(corners(import())[0].x, depth);
}

TEST_F(Nodes, OnlyTheDefaultSceneIsPlaced) {
  set("/nodes/1", R"({"mesh": 0})");
  set("/scenes", R"([{"nodes": [0]}, {"nodes": [1, 1]}])");
  set("/scene", "1");
  EXPECT_THAT(import().placements, ElementsAre(Field(&Placement::node, 1)));
  EXPECT_THAT(warnings, one_warning("several scenes"));
}

TEST_F(Nodes, GpuInstancesLieInsideTheirNode) {
  set("/nodes/0/scale", "[2, 2, 2]");
  set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", add_floats("VEC3", {0, 0, 0, 5, 0, 0}));
  set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", add_floats("VEC3", {1, 1, 1, 1, 3, 1}));
  const Scene scene = import();
  EXPECT_EQ(scene.geometries.size(), 1);
  EXPECT_THAT(corners(scene, 1), is_triangle({10, 0, 0}, {12, 0, 0}, {10, 6, 0}));
}

TEST_F(Nodes, TheFirstPerspectiveCameraLosesItsScale) {
  set("/cameras", R"([{"orthographic": {}}, {"perspective": {"yfov": 0.5}}])");
  set("/nodes/1", R"({"camera": 0})");
  set("/nodes/2", R"({"camera": 1, "scale": [3, 3, 3], "translation": [1, 2, 3]})");
  const Camera camera = import().camera.value();
  EXPECT_EQ(camera.vertical_fov_radians, 0.5F);
  EXPECT_THAT(camera.world_from_camera * dvec3(1, 1, 1), is_near(dvec3(2, 3, 4)));
}

TEST_F(Meshes, EqualOnesAreStoredOnceAndUnusedOnesNotAtAll) {
  set("/meshes/1/primitives/0/attributes/POSITION", add_floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}));
  set("/meshes/2/primitives/0/attributes/POSITION", "99");
  set("/nodes/1/mesh", "1");
  const Scene scene = import();
  EXPECT_EQ(scene.placements.size(), 2);
  EXPECT_EQ(scene.geometries.size(), 1);
  EXPECT_EQ(scene.materials.size(), 1);
}

TEST_F(Meshes, StripsAndFansKeepTheirWinding) {
  set_attribute("POSITION", "VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
  const auto expect_square = [&] {
    const Geometry geometry = import().geometries[0];
    EXPECT_EQ(geometry.triangle_count(), 2);
    EXPECT_THAT(geometry.normals, AllOf(SizeIs(4), Each(vec3(0, 0, 1))));
  };
  set(in_primitive("/mode"), "5");
  expect_square();
  set(in_primitive("/mode"), "6");
  set_indices({0, 1, 3, 2});
  expect_square();
}

TEST_F(Meshes, SloppyValuesAreMended) {
  set_attribute("NORMAL", "VEC3", {0, 7, 0, 0, 0, 0, NAN, 0, 0});
  set_attribute("COLOR_0", "VEC3", {2, -1, 0.5F, 0, 0, 0, 0, 0, 0});
  set_attribute("TEXCOORD_0", "VEC2", {NAN, 1, 1, 1, 0, 0});
  set_indices({0, 0, 1, 0, 1, 2, 1});
  const Geometry geometry = import().geometries[0];
  EXPECT_THAT(geometry.indices, ElementsAre(0, 1, 2));
  EXPECT_THAT(geometry.normals, ElementsAre(vec3(0, 1, 0), vec3(0, 0, 1), vec3(0, 0, 1)));
  EXPECT_EQ(geometry.colors[0], vec4(1, 0, 0.5F, 1));
  EXPECT_EQ(geometry.uv0[0], vec2(0));
}

TEST_F(Meshes, QuantisedInterleavedAndSparse) {
  const std::vector<std::int16_t> values{-32768, 0, 0, 99, 32767, 0, 0, 99, 0, 0, 0, 99};
  set(in_primitive("/attributes/POSITION"), add_accessor("VEC3", 5122, 3, bytes_of(values)));
  set("/bufferViews/1/byteStride", "8");
  set("/accessors/1/normalized", "true");
  set("/accessors/1/sparse", R"({"count": 1, "indices": {"componentType": 5121}})");
  set("/accessors/1/sparse/indices/bufferView", add_view(bytes_of(std::array<uint8_t, 1>{2})));
  set("/accessors/1/sparse/values/bufferView", add_view(bytes_of(std::array<std::int16_t, 3>{0, 32767, 0})));
  EXPECT_THAT(corners(import()), is_triangle({-1, 0, 0}, {1, 0, 0}, {0, 1, 0}));
}

TEST_F(Meshes, MeshoptCompressionNeedsNoFallbackBuffer) {
  std::array<float, 9> positions{0, 0, 0, 4, 0, 0, 0, 2, 0};
  std::array<uint32_t, 9> filtered{};
  meshopt_encodeFilterExp(filtered.data(), 3, 12, 16, positions.data(), meshopt_EncodeExpSeparate);
  std::vector<uint8_t> packed(meshopt_encodeVertexBufferBound(3, 12));
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 3, 12));
  add_view(bytes_of(packed));
  set("/buffers/1", R"({"byteLength": 36, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");
  set("/bufferViews/0", R"({"buffer": 1, "byteLength": 36})");
  const std::string extension = "/bufferViews/0/extensions/EXT_meshopt_compression";
  set(extension,
      R"({"buffer": 0, "byteOffset": 36, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL"})");
  set(extension + "/byteLength", std::to_string(packed.size()));
  EXPECT_THAT(corners(import()), is_triangle({0, 0, 0}, {4, 0, 0}, {0, 2, 0}));

  set(extension + "/count", "100000000");
  EXPECT_THAT(error(), HasSubstr("claims more data than it can hold"));
}

TEST_F(Meshes, AMorphedMeshTakesItsNodesWeights) {
  set(in_primitive("/targets/0/POSITION"), add_floats("VEC3", {0, 0, 0, 0, 0, 0, 0, 4, 0}));
  set("/meshes/0/weights", "[0.5]");
  set("/nodes/1", R"({"mesh": 0, "weights": [1]})");
  const Scene scene = import();
  EXPECT_EQ(corners(scene, 0)[2].y, 3);
  EXPECT_EQ(corners(scene, 1)[2].y, 5);
  EXPECT_TRUE(scene.nodes[0].marks.dynamic);
}

TEST_F(Meshes, ASkinnedMeshIsPlacedByItsJointsAlone) {
  set("/nodes", R"([{"mesh": 0, "skin": 0, "translation": [100, 0, 0]},
                    {"translation": [0, 0, 5], "children": [2]}, {"translation": [0, 3, 0]}])");
  set("/skins/0/joints", "[1, 2]");
  set("/skins/0/inverseBindMatrices", add_floats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,  //
                                                          1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}));
  set_attribute("JOINTS_0", "VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
  set_attribute("WEIGHTS_0", "VEC4", {1, 0, 0, 0, 0.2F, 0.2F, 0, 0, 1, 0, 0, 0});
  const Scene scene = import();
  EXPECT_THAT(corners(scene), is_triangle({0, 0, 5}, {1, 1, 5}, {0, 3, 5}));
  EXPECT_TRUE(scene.nodes[0].marks.dynamic);
}

TEST_F(Meshes, TangentsFollowTheUvSetOfTheNormalMap) {
  add_texture({1, 1, {{128, 128, 255, 255}}});
  set_material(R"({"normalTexture": {"index": 0}})");
  EXPECT_THAT(import().geometries[0].tangents, AllOf(SizeIs(3), Each(vec4(1, 0, 0, 1))));

  set_attribute("TEXCOORD_1", "VEC2", {1, 1, 0, 1, 1, 0});
  set("/materials/0/normalTexture/texCoord", "1");
  EXPECT_THAT(import().geometries[0].tangents, AllOf(SizeIs(3), Each(vec4(-1, 0, 0, -1))));
}

TEST(Tangents, AreSplitWhereTheMapIsMirrored) {
  Geometry geometry{.indices = {0, 1, 2, 0, 2, 3},
                    .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}},
                    .normals = std::vector(4, vec3(0, 0, 1))};
  generate_tangents(geometry, {{0, 1}, {1, 1}, {0, 0}, {1, 1}});
  for (size_t corner = 0; corner < 6; ++corner) {
    EXPECT_EQ(geometry.tangents[geometry.indices[corner]], corner < 3 ? vec4(1, 0, 0, 1) : vec4(-1, 0, 0, -1));
  }
}

TEST(Tangents, AreUnitAndAcrossTheNormalOnAnyMesh) {
  EXPECT_TRUE(rc::check([] {
    const auto small = [] { return float(*rc::gen::resize(100, rc::gen::inRange(-2, 3))); };
    Geometry geometry;
    for (int vertex = 0; vertex < 6; ++vertex) {
      geometry.positions.emplace_back(small(), small(), small());
      geometry.normals.push_back(direction_of({small(), small(), small()}));
      geometry.uv0.emplace_back(small(), small());
    }
    geometry.indices = {0, 1, 2, 2, 1, 3, 3, 4, 5, 5, 0, 2};
    remove_degenerate_triangles(geometry);
    RC_PRE(!geometry.indices.empty());
    fill_in_flat_normals(geometry);
    weld(geometry);
    generate_tangents(geometry, std::vector(geometry.uv0));
    for (const uint32_t vertex : geometry.indices) {
      const vec3 tangent = geometry.tangents[vertex];
      RC_ASSERT(std::abs(length(tangent) - 1) < 1e-4F);
      RC_ASSERT(std::abs(dot(tangent, geometry.normals[vertex])) < 1e-3F);
    }
  }));
}

}  // namespace
}  // namespace sightline::test
