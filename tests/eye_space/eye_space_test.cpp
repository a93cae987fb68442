#include "bake/eye_space/eye_space.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <glm/gtc/quaternion.hpp>

#include "support/files.hpp"
#include "support/scene_builder.hpp"

namespace sightline::bake {
namespace {

using test::SceneBuilder;
using testing::HasSubstr;

/// What find_eye_space makes of a scene.
struct EyeSpace {
  explicit EyeSpace(SceneBuilder& level, const BakeDef& def = {}) : cell_size_m(def.settings.eye_space.cell_size_m) {
    Context context(def);
    cells = find_eye_space(level.scene(), context);
    for (const std::string& warning : context.finish().warnings) warnings += warning;
  }

  bool has(double x, double y, double z) const {
    const ivec3 voxel = floor(dvec3(x, y, z) / cell_size_m * 8.0);
    const auto cell = std::ranges::find(cells, voxel >> 3, &EyeCell::coordinates);
    return cell != cells.end() && (cell->reach[voxel.y & 7] >> ((voxel.x & 7) + 8 * (voxel.z & 7)) & 1) != 0;
  }

  std::vector<WorldBox> voxels() const {
    std::vector<WorldBox> boxes;
    for (const EyeCell& cell : cells) {
      for (int i = 0; i < 512; ++i) {
        const dvec3 min = dvec3(cell.coordinates * 8 + ivec3(i % 8, i / 64, i / 8 % 8)) * (cell_size_m / 8);
        if ((cell.reach[i / 64] >> (i % 64) & 1) != 0) boxes.push_back({min, min + cell_size_m / 8});
      }
    }
    return boxes;
  }

  /// Of the cells, with their coordinates counted from `origin`.
  Hash hash(const ivec3& origin = ivec3(0)) const {
    Hash all;
    for (const EyeCell& cell : cells) all = hash_of(all, cell.coordinates - origin, cell.reach);
    return all;
  }

  double cell_size_m;
  std::vector<EyeCell> cells;
  std::string warnings;
};

/// A slab from (1, 1) to (21, 21), whose top is at height 0.
SceneBuilder ground() {
  SceneBuilder level;
  level.box({1, -0.3, 1}, {21, 0, 21});
  return level;
}

/// Walls, a crate and stairs to a platform, across the corner where four tiles meet.
SceneBuilder yard(const Affine& world_from_yard = {}) {
  SceneBuilder level;
  const auto box = [&](const vec3& min, const vec3& max) { level.box(min, max, {.world_from_node = world_from_yard}); };
  box({-10, -0.3, -10}, {10, 0, 10});
  box({-8.1, 0, -3.05}, {8.1, 4, -2.95});
  box({2.1, 0, 2.1}, {5.3, 3.1, 5.3});
  box({-9, 0, 5}, {-6, 2, 8});
  for (int i = 0; i < 10; ++i) box({-6, 0, 5}, {-3 - 0.3 * i + 0.01, 0.2 * (i + 1), 7});
  return level;
}

test::NodeDef marked(bool Marks::* mark, const Affine& world_from_node = {}) {
  test::NodeDef def{.marks = {.drawn = false}, .world_from_node = world_from_node};
  def.marks.*mark = true;
  return def;
}

uint32_t two_sided(SceneBuilder& level, pack::AlphaMode mode) {
  Material material = test::plain_material(vec4(1), mode);
  material.double_sided = true;
  return level.add_material(std::move(material));
}

TEST(EyeSpace, StandsBetweenTheEyeHeightsAndLeansOverEdges) {
  SceneBuilder level = ground();
  const EyeSpace space(level);
  EXPECT_EQ(space.warnings, "");
  EXPECT_TRUE(space.has(10, 0.9, 10) && space.has(10, 2.2, 10));
  EXPECT_FALSE(space.has(10, 0.4, 10) || space.has(10, 2.6, 10) || space.has(10, -1, 10));
  EXPECT_TRUE(space.has(0.55, 1.6, 10) && space.has(21.45, 1.6, 21.45));
  EXPECT_FALSE(space.has(0.45, 1.6, 10));
  EXPECT_TRUE(std::ranges::is_sorted(space.cells, {}, [](const EyeCell& cell) {
    return std::tuple(cell.coordinates.z, cell.coordinates.x, cell.coordinates.y);
  }));
}

TEST(EyeSpace, FollowsItsSettings) {
  SceneBuilder level = ground();
  for (const float cell_size_m : {1.F, 1.5F, 4.F}) {
    const EyeSpace space(
        level, {.settings = {
                    .eye_space = {.cell_size_m = cell_size_m, .lowest_eye_m = 2, .highest_eye_m = 6, .margin_m = 2}}});
    EXPECT_TRUE(space.has(10, 2, 10) && space.has(10, 5.99, 10) && space.has(-0.9, 3, 10));
    EXPECT_FALSE(space.has(10, 1.4, 10) || space.has(10, 6.6, 10) || space.has(-1.6, 3, 10));
  }
}

TEST(EyeSpace, HasBothStoreysAndNotTheRoof) {
  SceneBuilder level = ground();
  level.box({1, 3, 1}, {21, 3.2, 21});
  level.box({1, 6, 1}, {21, 6.2, 21});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(10, 1.6, 10) && space.has(10, 4.8, 10));
  EXPECT_FALSE(space.has(10, 3.1, 10) || space.has(10, 7.8, 10));
}

TEST(EyeSpace, HasARoomUnderAOneSidedFloor) {
  SceneBuilder level;
  Geometry room = test::box_geometry({{1, 0, 1}, {9, 9, 9}});
  std::ranges::reverse(room.indices);
  level.place(room);
  level.quad({1, 3, 1}, {0, 0, 8}, {8, 0, 0});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(5, 1.6, 5) && space.has(5, 4.6, 5) && space.has(1.01, 1.6, 8.99));
  EXPECT_FALSE(space.has(0.9, 1.6, 5) || space.has(5, 10.6, 5));
}

TEST(EyeSpace, LeavesOutAFloorThatRunsOnIntoTheVoid) {
  SceneBuilder level;
  Geometry room = test::box_geometry({{1, 0, 1}, {9, 4, 9}});
  std::ranges::reverse(room.indices);
  level.place(room);
  level.quad({9, 0, 1}, {0, 0, 8}, {2, 0, 0});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(8.9, 1.6, 5));
  EXPECT_FALSE(space.has(10, 1.6, 5));
}

TEST(EyeSpace, DoesNotLeanThroughAThinWall) {
  SceneBuilder level;
  level.box({1, -0.3, 1}, {9.1, 0, 9});
  level.quad({9.1, 0, -5}, {0, 0, 20}, {0, 4, 0});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(8.9, 1.6, 5));
  EXPECT_FALSE(space.has(9.1, 1.6, 5) || space.has(9.3, 1.6, 5));
}

TEST(EyeSpace, ClimbsStairsButNotWallsOrCrates) {
  SceneBuilder level = yard();
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(-4.5, 2.7, 6) && space.has(-7.5, 3.6, 6.5));
  EXPECT_TRUE(space.has(0, 1.6, -2.7) && space.has(0, 1.6, -3.3));
  EXPECT_FALSE(space.has(0, 5.6, -3) || space.has(3.7, 4.7, 3.7));
  EXPECT_FALSE(space.has(3.7, 1.6, 3.7) || space.has(-7.5, 1.2, 6.5));
}

TEST(EyeSpace, JumpsFromWideGroundButNotFromPropToProp) {
  SceneBuilder level;
  level.box({-10, -0.3, -10}, {10, 0, 10});
  level.box({0, 0, 0}, {4, 1, 4});
  level.box({4, 0, 0}, {5.5, 2, 1.5});
  level.box({5.5, 0, 0}, {7, 3, 1.5});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(0.7, 3, 0.7) && space.has(4.7, 4, 0.7));
  EXPECT_FALSE(space.has(6.5, 5, 0.7));
}

TEST(EyeSpace, PassesADoorwayWhoseDoorMoves) {
  SceneBuilder level = ground();
  level.box({1, 0, 10.1}, {10.1, 4, 10.4});
  level.box({11, 0, 10.1}, {21, 4, 10.4});
  level.box({10.1, 2.1, 10.1}, {11, 4, 10.4});
  level.box({10.1, 0, 10.2}, {11, 2.1, 10.3}, {.marks = {.dynamic = true}});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(10.55, 1.7, 10.25));
  EXPECT_FALSE(space.has(10.55, 2.15, 10.25) || space.has(9, 1.7, 10.25));
}

TEST(EyeSpace, StopsAtALowCeiling) {
  SceneBuilder level = ground();
  level.box({2, 1.3, 2}, {8, 1.6, 8});
  level.box({12, 0.7, 12}, {18, 0.8, 18});
  level.box({1, 1.3, 10.05}, {21, 1.4, 10.2});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(5, 1.1, 5));
  EXPECT_TRUE(space.has(10, 1.9, 10.1)) << "a head leans over a rail";
  EXPECT_FALSE(space.has(5, 1.4, 5) || space.has(5, 1.9, 5) || space.has(15, 0.6, 15));
}

TEST(EyeSpace, KeepsASeparateArenaAndDropsASmallPerch) {
  SceneBuilder level = ground();
  level.box({22, 20, 1}, {40, 21, 19});
  level.box({5, 20, 5}, {8, 21, 8});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(30, 22.6, 10));
  EXPECT_FALSE(space.has(6.5, 22.6, 6.5));
}

TEST(EyeSpace, StandsOnGlassAndCollidersAndWadesThroughWaterAndLeaves) {
  SceneBuilder level = ground();
  const uint32_t glass = two_sided(level, pack::AlphaMode::blended);
  level.quad({21, 0, 1}, {0, 0, 5}, {5, 0, 0}, {.material = glass});
  level.box({21, -1, 15}, {26, 0, 20}, marked(&Marks::collider));
  level.quad({2, 0.9, 2}, {0, 0, 5}, {5, 0, 0}, {.material = glass});
  level.box({12, 0, 12}, {15, 5, 15}, {.material = two_sided(level, pack::AlphaMode::cutout)});
  level.box({21, -1, 8}, {26, 0, 13}, {.marks = {.excluded = true}});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(24, 1.6, 3) && space.has(24, 1.6, 17) && space.has(4, 1, 4) && space.has(4, 2.9, 4));
  EXPECT_TRUE(space.has(12, 1.6, 13) && space.has(13.5, 1.6, 13.5));
  EXPECT_FALSE(space.has(24, 1.6, 10.5));
}

TEST(EyeSpace, TellsATwoSidedCrateFromAHallMadeOfABox) {
  SceneBuilder level;
  const test::NodeDef look{.material = two_sided(level, pack::AlphaMode::opaque)};
  level.box({1, 0, 1}, {21, 6, 21}, look);
  level.box({5, 0, 5}, {8, 3, 8}, look);
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(15, 1.6, 15));
  EXPECT_FALSE(space.has(6.5, 1.6, 6.5));
}

TEST(EyeSpace, TakesItsFloorsFromAMarkedNavMesh) {
  SceneBuilder level = ground();
  level.box({4, 0, 4}, {7, 3, 7});
  level.box({14, 9, 14}, {16, 10, 16});
  // Nav meshes are rough: one sinks into the ground and runs under the crate, one floats and faces down.
  level.quad({2, -0.2, 2}, {0, 0, 8}, {8, 0, 0}, marked(&Marks::navmesh));
  level.quad({14, 10.3, 14}, {2, 0, 0}, {0, 0, 2}, marked(&Marks::navmesh));
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(9, 1.6, 9) && space.has(10.4, 1.6, 9) && space.has(15, 11.6, 15));
  EXPECT_FALSE(space.has(11, 1.6, 9) || space.has(15, 1.6, 15) || space.has(5.5, 1.6, 5.5));
}

TEST(EyeSpace, TakesItsFloorsFromANavMeshFile) {
  const test::ScratchFolder folder;
  const std::array<vec3, 3> corners{{{2, 0, 2}, {2, 0, 10}, {10, 0, 2}}};
  test::write_file(folder / "nav.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  test::write_file(folder / "nav.gltf", R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "nav.bin", "byteLength": 36}]})");

  SceneBuilder level = ground();
  level.quad({14, 0, 14}, {0, 0, 4}, {4, 0, 0}, marked(&Marks::navmesh));
  const EyeSpace space(level, {.settings = {.eye_space = {.navmesh = folder / "nav.gltf"}}});
  EXPECT_TRUE(space.has(4, 1.6, 4));
  EXPECT_FALSE(space.has(9, 1.6, 9) || space.has(16, 1.6, 16));
}

TEST(EyeSpace, KeepsTheLowerStoreysOfAVeryTallTower) {
  SceneBuilder level;
  for (int storey = 0; storey < 300; ++storey) level.box({1, 3 * storey - 0.2, 1}, {6, 3 * storey, 6});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(3, 1.6, 3) && space.has(3, 181.6, 3));
}

TEST(EyeSpace, FillsAViewVolumeExceptForSolids) {
  SceneBuilder level = ground();
  level.box({9, 0, 9}, {12, 8, 12});
  const Affine tilted{mat3_cast(glm::angleAxis(glm::radians(45.F), vec3(0, 0, 1))), {10, 5, 10}};
  level.box({-30, -1, -4}, {30, 1, 4}, marked(&Marks::view_volume, tilted));
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(10, 5, 7) && space.has(30, 25, 10) && space.has(30, 26.3, 13.9));
  EXPECT_FALSE(space.has(30, 22, 10) || space.has(30, 25, 14.1) || space.has(10.5, 5.5, 10.5));
}

TEST(EyeSpace, TakesAMarkedEmptyNodeAsAViewVolume) {
  SceneBuilder level = ground();
  level.scene().nodes.push_back({.world_from_node = {mat3(2), {50, 30, 50}}, .marks = {.view_volume = true}});
  const EyeSpace space(level);
  EXPECT_TRUE(space.has(51.9, 31.9, 48.1));
  EXPECT_FALSE(space.has(52.1, 30, 50));
}

TEST(EyeSpace, IsTheSameForOneMergedMeshAndCheapForFarIslands) {
  SceneBuilder parts = yard();
  parts.box({50'000, -1, 50'000}, {50'010, 0, 50'010});
  Geometry whole;
  for (const Geometry& geometry : parts.scene().geometries) test::append(whole, geometry);
  SceneBuilder merged;
  merged.place(whole);
  const EyeSpace space(merged);
  EXPECT_TRUE(space.has(50'005, 1.6, 50'005));
  EXPECT_EQ(space.hash(), EyeSpace(parts).hash());
}

TEST(EyeSpace, IsTheSameFarFromTheOriginAndMirrored) {
  SceneBuilder near = yard();
  SceneBuilder far = yard({.translation = {5000, 5000, -5000}});
  EXPECT_EQ(EyeSpace(far).hash({2500, 2500, -2500}), EyeSpace(near).hash());
  SceneBuilder mirrored = yard({.linear = mat3(-1, 0, 0, 0, 1, 0, 0, 0, 1)});
  EXPECT_EQ(EyeSpace(mirrored).voxels().size(), EyeSpace(near).voxels().size());
}

TEST(EyeSpace, IsTheSameAtAnyThreadCountAndWithACache) {
  SceneBuilder level = yard();
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
  const auto on_threads = [&](int count) { return tbb::task_arena(count).execute([&] { return EyeSpace(level); }); };
  const Hash expected = on_threads(1).hash();
  EXPECT_EQ(on_threads(4).hash(), expected);

  const test::ScratchFolder folder;
  const BakeDef cached{.cache_folder = folder / "cache"};
  const auto entries = [&] {
    return std::ranges::count_if(std::filesystem::recursive_directory_iterator(cached.cache_folder),
                                 [](const auto& entry) { return entry.is_regular_file(); });
  };
  EXPECT_EQ(EyeSpace(level, cached).hash(), expected);
  const auto cold_entries = entries();
  EXPECT_EQ(EyeSpace(level, cached).hash(), expected);
  EXPECT_EQ(entries(), cold_entries);

  level.scene().placements[2].world_from_mesh.translation.x += 1;
  EXPECT_NE(EyeSpace(level).hash(), expected);
  EXPECT_EQ(EyeSpace(level, cached).hash(), EyeSpace(level).hash());
  EXPECT_EQ(entries(), cold_entries + 1) << "the crate touches one tile of four";
}

TEST(EyeSpace, SaysWhyThereIsNone) {
  const auto warning_for = [](SceneBuilder level) {
    const EyeSpace space(level);
    EXPECT_TRUE(space.cells.empty());
    return space.warnings;
  };
  EXPECT_THAT(warning_for(yard({mat3(100)})), HasSubstr("--scale 0.01 if it is in centimetres (which makes it 20 m"));
  EXPECT_THAT(warning_for(yard({mat3(1000)})), HasSubstr("--scale 0.001 if in millimetres (20 m)"));
  EXPECT_THAT(warning_for(yard({mat3(0.01F)})), HasSubstr("--scale 100 (which makes it 20 m"));

  SceneBuilder ceiling;
  ceiling.quad({0, 0, 0}, {9, 0, 0}, {0, 0, 9});
  EXPECT_THAT(warning_for(ceiling), HasSubstr("no walkable surface"));

  SceneBuilder ocean = yard();
  ocean.scene().nodes[ocean.quad({-1e6, -5, -1e6}, {0, 0, 2e6}, {2e6, 0, 0})].name = "Ocean";
  EXPECT_THAT(warning_for(ocean), HasSubstr("sightline_exclude (the largest node is 'Ocean')"));

  SceneBuilder sky = yard();
  sky.box(vec3(-900), vec3(900), marked(&Marks::view_volume));
  EXPECT_THAT(warning_for(sky), HasSubstr("past the limits"));
}

TEST(EyeSpace, CanBeCancelled) {
  SceneBuilder level = yard();
  const BakeDef def{.on_progress = [](const BakeProgress& progress) { return progress.fraction == 0; }};
  EXPECT_ANY_THROW(EyeSpace(level, def));
}

/// Whether a voxel enters a box by more than a millimetre, by the separating axis theorem.
bool enters(const WorldBox& voxel, const Affine& world_from_box, const dvec3& half_size) {
  const dmat3 world(1);
  const dmat3 box(world_from_box.linear);
  const auto separates = [&](const dvec3& axis) {
    const double reach = dot(abs(axis), voxel.size() / 2.0) + dot(abs(axis * box), half_size);
    return length(axis) > 1e-6 &&
           std::abs(dot(axis, voxel.center() - world_from_box.translation)) > reach - 1e-3 * length(axis);
  };
  for (int i = 0; i < 9; ++i) {
    if (separates(world[i / 3]) || separates(box[i / 3]) || separates(cross(world[i / 3], box[i % 3]))) return false;
  }
  return true;
}

RC_GTEST_PROP(EyeSpace, NeverMeetsASolid, ()) {
  const auto between = [](int low, int high) { return float(*rc::gen::resize(100, rc::gen::inRange(low, high))); };
  const auto triple = [&](int low, int high) {
    return vec3{between(low, high), between(low, high), between(low, high)};
  };

  SceneBuilder level;
  level.box({-7, -0.3, 2}, {7, 0, 16});
  std::vector<std::pair<Affine, vec3>> solids;
  // Steps of 5 cm and 15 degrees often put a face exactly between two voxels.
  for (int count = int(between(1, 10)); count > 0; --count) {
    const vec3 turn = radians(triple(0, 24) * 15.F) * (between(0, 3) == 0 ? vec3(1) : vec3(0, 1, 0));
    const vec3 centre = triple(-80, 80) / 20.F * vec3(1, 0.5, 1) + vec3(0, 1, 9);
    const auto& [place, half] = solids.emplace_back(Affine{mat3_cast(glm::quat(turn)), centre}, triple(1, 60) / 20.F);
    level.box(-half, half, {.world_from_node = place});
  }

  if (between(0, 3) == 0) level.box({-5, -1, 4}, {5, 5, 14}, marked(&Marks::view_volume));

  const EyeSpaceSettings settings{.cell_size_m = *rc::gen::element(1.5F, 2.F, 2.F, 4.F, 8.F),
                                  .margin_m = between(0, 5) / 2,
                                  .step_height_m = between(0, 5) / 4};
  const std::vector<WorldBox> voxels = EyeSpace(level, {.settings = {.eye_space = settings}}).voxels();
  RC_PRE(!voxels.empty());
  for (const auto& [place, half] : solids) {
    RC_ASSERT(std::ranges::none_of(voxels, [&](const WorldBox& voxel) { return enters(voxel, place, half); }));
  }
}

}  // namespace
}  // namespace sightline::bake
