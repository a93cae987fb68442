#include <gmock/gmock.h>

#include "bake/visibility/random.hpp"
#include "bake/visibility/tracer.hpp"
#include "baked_level.hpp"

namespace sightline::test {
namespace {

using testing::Contains;
using testing::Not;

/// A wall across z that is 60 m wide and high, with a gap from `left` to `right` up to `top`.
void wall_with_gap(SceneBuilder& builder, float z, float left, float right, float top, const NodeDef& node = {}) {
  builder.box({-30, -30, z}, {left, 30, z + 0.1F}, node);
  builder.box({right, -30, z}, {30, 30, z + 0.1F}, node);
  builder.box({left, top, z}, {right, 30, z + 0.1F}, node);
  builder.box({left, -30, z}, {right, 0, z + 0.1F}, node);
}

/// Through a slit of 5 cm at 10 m the eyes see the posts in a fan, and no others.
void expect_fan_through_slit(const ivec3& block) {
  const NodeDef node{.world_from_node{.translation = dvec3(block) * 2.0}};
  SceneBuilder builder;
  wall_with_gap(builder, 12, 0.975F, 1.025F, 3, node);
  std::map<int, uint32_t> posts;
  for (int x = -10; x <= 10; ++x) {
    posts[x] = builder.box({0.9F + 0.4F * float(x), 0, 22}, {1.1F + 0.4F * float(x), 2, 22.2}, node);
  }
  const std::set nodes = BakedLevel(builder.scene(), whole_blocks(block, block)).nodes(dvec3(block) * 2.0 + 1.0);
  for (const auto& [x, post] : posts) {
    if (std::abs(x) <= 2) {
      EXPECT_THAT(nodes, Contains(post)) << x;
    } else if (std::abs(x) > 3) {
      EXPECT_THAT(nodes, Not(Contains(post))) << x;
    }
  }
}

TEST(Sampling, FindsWhatShowsThroughASlit) { expect_fan_through_slit({0, 0, 0}); }

TEST(Sampling, IsAsSharpFiveKilometresFromTheOrigin) { expect_fan_through_slit({2500, 3, -2500}); }

TEST(Sampling, FindsALargeObjectThatShowsOnlyThroughADoorway) {
  SceneBuilder builder;
  wall_with_gap(builder, 20, 6, 7, 2);
  const uint32_t statue = builder.box({0, 0, 50}, {30, 30, 60});
  const uint32_t aside = builder.box({-25, 0, 50}, {-5, 30, 60});
  const std::set nodes = BakedLevel(builder.scene()).nodes();
  EXPECT_THAT(nodes, Contains(statue));
  EXPECT_THAT(nodes, Not(Contains(aside)));
}

TEST(Sampling, ACellWithAThinWallThroughItSeesWhatItsReachSees) {
  SceneBuilder builder;
  builder.box({-30, -30, 0.99}, {30, 30, 1.01});
  const uint32_t before = builder.box({0, 0, -6}, {1, 1, -5});
  const uint32_t behind = builder.box({0, 0, 5}, {1, 1, 6});
  std::vector blocks = whole_blocks({}, {});
  blocks[0].reach.fill(0xffffff0000ffffff);
  const BakedLevel both_sides(builder.scene(), blocks);
  EXPECT_THAT(both_sides.nodes({1, 1, 0.5}), Contains(before));
  EXPECT_THAT(both_sides.nodes({1, 1, 1.5}), Contains(behind));

  blocks[0].reach.fill(0xffffff);
  const BakedLevel one_side(builder.scene(), blocks);
  EXPECT_THAT(one_side.nodes({1, 1, 0.5}), testing::AllOf(Contains(before), Not(Contains(behind))));
  EXPECT_FALSE(one_side.has_set({1, 1, 1.5}));
}

TEST(Sampling, StoreysDoNotSeeEachOther) {
  SceneBuilder builder;
  builder.box({-30, 1.9, -30}, {30, 2.1, 30});
  const uint32_t below = builder.box({8, 0, 0}, {9, 1, 1});
  const uint32_t above = builder.box({8, 2.2, 0}, {9, 3, 1});
  const BakedLevel level(builder.scene(), whole_blocks({0, 0, 0}, {1, 1, 1}));
  EXPECT_THAT(level.nodes({1, 1, 1}), testing::AllOf(Contains(below), Not(Contains(above))));
  EXPECT_THAT(level.nodes({1, 3, 1}), testing::AllOf(Contains(above), Not(Contains(below))));
}

TEST(Sampling, CullsWithinOneMergedMesh) {
  bake::Geometry merged = box_geometry({{-30, -30, 4}, {30, 30, 5}});
  append(merged, quad_geometry({-20, -1, -20}, {0, 0, 60}, {40, 0, 0}, 60));
  SceneBuilder builder;
  builder.place(merged);
  const BakedLevel baked(builder.scene());
  const std::vector listed = baked.pieces({1, 1, 1});
  int hidden = 0;
  for (uint32_t id = 0; id < baked.level().pieces.size(); ++id) {
    const WorldBox& bounds = baked.level().pieces[id].bounds;
    if (bounds.min.z > 3.5 && bounds.min.z <= 5) continue;
    hidden += bounds.min.z > 5 ? 1 : 0;
    EXPECT_EQ(std::ranges::binary_search(listed, id), bounds.min.z < 5) << id;
  }
  EXPECT_GT(hidden, 10);
}

TEST(Sampling, MergingAddsWhatNeighborsSee) {
  SceneBuilder builder;
  builder.box({31.9, -30, -30}, {32.1, 30, 30});
  const uint32_t next_door = builder.box({40, 0, 0}, {41, 1, 1});
  const std::vector blocks = whole_blocks({14, 0, 0}, {16, 0, 0});
  EXPECT_THAT(BakedLevel(builder.scene(), blocks).nodes({31, 1, 1}), Not(Contains(next_door)));

  BakeDef def;
  def.settings.visibility.merge_neighbors = true;
  const BakedLevel merged(builder.scene(), blocks, def);
  EXPECT_THAT(merged.nodes({31, 1, 1}), Contains(next_door));
  EXPECT_THAT(merged.nodes({29, 1, 1}), Not(Contains(next_door)));
}

TEST(Sampling, DropsWhatIsBelowTheLeastSize) {
  SceneBuilder builder;
  builder.box({-20, -2, -20}, {20, -1, 20});
  const uint32_t pebble = builder.box({0, -1, 15}, {0.05, -0.95, 15.05});
  const uint32_t rock = builder.box({3, -1, 15}, {4, 0, 16});
  EXPECT_THAT(BakedLevel(builder.scene()).nodes(), Contains(pebble));

  BakeDef def;
  def.settings.visibility.least_size_degrees = 1;
  EXPECT_THAT(BakedLevel(builder.scene(), whole_blocks({}, {}), def).nodes(),
              testing::AllOf(Contains(rock), Not(Contains(pebble))));
}

TEST(Sampling, CullsBoxesBehindWallsButNotThroughDoorsOrBeyondTheTargetSpace) {
  SceneBuilder builder;
  builder.box({-30, -1.3, -30}, {30, -0.3, 30});
  builder.box({-30, 9, -30}, {30, 10, 30});
  wall_with_gap(builder, 8, 0.5F, 1.5F, 2);
  std::vector blocks = whole_blocks({}, {});
  std::ranges::copy(whole_blocks({-6, 0, 10}, {0, 0, 10}), std::back_inserter(blocks));
  const BakedLevel level(builder.scene(), blocks);

  const auto avatar_at = [](const vec3& feet) { return Box{feet - vec3(0.3, 0, 0.3), feet + vec3(0.3, 1.8, 0.3)}; };
  EXPECT_FALSE(level.culls({1, 1, 1}, avatar_at({1, -0.3, 21})));
  EXPECT_TRUE(level.culls({1, 1, 1}, avatar_at({-11, -0.3, 21})));
  EXPECT_TRUE(level.culls({1, 1, 1}, avatar_at({-11, 7.2, 21})));
  EXPECT_FALSE(level.culls({1, 1, 1}, avatar_at({-25, -0.3, 21})));
}

/// Flat ground as a grid of separate squares, seen from a mast.
BakedLevel bake_plain(int squares_a_side, float square_m) {
  SceneBuilder builder;
  const uint32_t square = builder.add_geometry(quad_geometry({}, {0, 0, square_m}, {square_m, 0, 0}));
  for (int i = 0; i < squares_a_side * squares_a_side; ++i) {
    const ivec2 place = ivec2(i % squares_a_side, i / squares_a_side) - squares_a_side / 2;
    builder.place(square, {.world_from_node{.translation{float(place.x) * square_m, -20, float(place.y) * square_m}}});
  }
  BakeDef def;
  def.settings.geometry.piece_size_m = 1000;
  return BakedLevel(builder.scene(), whole_blocks({0, 0, 0}, {3, 0, 3}), def);
}

TEST(OpenCountry, CellsGrowWhereAllIsFarAway) {
  EXPECT_EQ(bake_plain(10, 2).cell_count(), 16);
  const BakedLevel far = bake_plain(10, 60);
  EXPECT_EQ(far.cell_count(), 1);
  EXPECT_EQ(far.pieces({7, 1, 7}).size(), 100);
}

TEST(OpenCountry, HasNoSetsWhereLittleIsHidden) { EXPECT_FALSE(bake_plain(140, 4).has_set({1, 1, 1})); }

/// Roofless pens of 8 m with walls of 4.2 m, and eyes from the ground up to 6 m in the one at the origin.
BakedLevel bake_pens() {
  SceneBuilder builder;
  for (int x = -80; x < 80; x += 8) {
    for (int z = -80; z < 80; z += 8) {
      const vec3 corner(x - 3, -0.1, z - 3);
      builder.box(corner - vec3(0, 1, 0), corner + vec3(8, 0, 8));
      builder.box(corner, corner + vec3(8.2, 4.3, 0.2));
      builder.box(corner, corner + vec3(0.2, 4.3, 8.2));
    }
  }
  std::vector blocks = whole_blocks({0, 0, 0}, {0, 2, 0});
  std::ranges::copy(whole_blocks({0, 0, 12}, {0, 0, 12}), std::back_inserter(blocks));
  return BakedLevel(builder.scene(), blocks);
}

TEST(OpenCountry, EyesThatLookOverTheWallsHaveNoSetAndDoNotSwellThoseBelow) {
  const BakedLevel level = bake_pens();
  EXPECT_FALSE(level.has_set({1, 4.4, 1}));
  EXPECT_FALSE(level.has_set({1, 5, 1}));
  EXPECT_LT(level.pieces({1, 3.7, 1}).size(), 30);
  EXPECT_TRUE(level.culls({1, 1.7, 1}, {{0.7, 0, 24.7}, {1.3, 1.8, 25.3}}));
}

TEST(Sampling, MoreEffortFindsTheSliversBetweenRandomBoxes) {
  using namespace bake::visibility;
  Random random(7);
  SceneBuilder builder;
  while (builder.scene().nodes.size() < 400) {
    const vec3 corner = random.offset() * vec3(25, 6, 25);
    const Box box{corner, corner + 0.1F + random.fractions() * random.fractions() * 8.F};
    if (!box.overlaps({vec3(-4.5, -0.5, -4.5), vec3(4.5, 2.5, 4.5)})) builder.box(box.min, box.max);
  }
  BakeDef def;
  def.settings.visibility.effort = 3;
  const BakedLevel baked(builder.scene(), whole_blocks({-2, 0, -2}, {1, 0, 1}), def);
  const Surfaces surfaces(builder.scene(), baked.level());
  const Tracer tracer(surfaces, dvec3(0));

  Sight sight;
  int wrong = 0;
  for (int eye_count = 0; eye_count < 100; ++eye_count) {
    const vec3 eye = vec3(-4, 0, -4) + random.fractions() * vec3(8, 2, 8);
    const std::vector listed = baked.pieces(eye);
    ASSERT_LT(listed.size(), baked.level().pieces.size());
    for (int ray = 0; ray < 10'000; ++ray) {
      tracer.trace({eye, random.direction()}, sight);
      for (const Hit& hit : sight.hits) wrong += std::ranges::binary_search(listed, hit.piece) ? 0 : 1;
    }
  }
  EXPECT_LE(wrong, 1);
}

}  // namespace
}  // namespace sightline::test
