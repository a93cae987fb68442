// The pack's bytes depend on neither threads nor the cache, and a re-bake does only the tiles that an edit can reach.

#include <gmock/gmock.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "baked_level.hpp"
#include "base/error.hpp"
#include "support/files.hpp"

namespace sightline::test {
namespace {

/// A corridor through six tiles, which five partitions divide into rooms with a crate each.
struct Corridor {
  static constexpr int rooms = 6;

  float first_crate_z = 5;
  int missing_partition = -1;

  bake::Scene scene() const {
    SceneBuilder builder;
    for (int room = 0; room < rooms; ++room) {
      const float x = 32.F * float(room);
      const float z = room == 0 ? first_crate_z : 5;
      builder.box({x, -2, 0}, {x + 32, -1, 16});
      builder.box({x, 3, 0}, {x + 32, 3.5, 16});
      builder.box({x + 10, -1, z}, {x + 11, 0, z + 1});
      if (room > 0 && room != missing_partition) builder.box({x, -20, -20}, {x + 1, 20, 36});
    }
    return std::move(builder.scene());
  }

  static std::vector<bake::EyeCell> blocks() {
    std::vector<bake::EyeCell> blocks;
    for (int room = 0; room < rooms; ++room) {
      std::ranges::copy(whole_blocks({16 * room + 7, 0, 3}, {16 * room + 9, 0, 3}), std::back_inserter(blocks));
    }
    return blocks;
  }
};

struct Rebake : testing::Test {
  Rebake() { EXPECT_EQ(tiles_baked(), Corridor::rooms); }

  /// Bakes with the cache, and expects the same pack as without it.
  int tiles_baked() {
    std::set<double> fractions;
    const BakeDef cached{
        .settings = settings, .cache_folder = folder.path(), .on_progress = [&](BakeProgress progress) {
          if (progress.stage == "visibility" && progress.fraction > 0) fractions.insert(progress.fraction);
          return true;
        }};
    EXPECT_EQ(BakedLevel(corridor.scene(), Corridor::blocks(), cached).bytes(),
              BakedLevel(corridor.scene(), Corridor::blocks(), {.settings = settings}).bytes());
    return int(fractions.size());
  }

  ScratchFolder folder;
  Corridor corridor;
  BakeSettings settings;
};

TEST_F(Rebake, OfTheSameLevelDoesNoTile) { EXPECT_EQ(tiles_baked(), 0); }

TEST_F(Rebake, AfterMovingAPropDoesTheTileThatSeesIt) {
  corridor.first_crate_z = 12;
  EXPECT_EQ(tiles_baked(), 1);
}

TEST_F(Rebake, AfterRemovingAWallDoesTheTilesOnBothSides) {
  corridor.missing_partition = 3;
  EXPECT_THAT(tiles_baked(), testing::AllOf(testing::Ge(2), testing::Lt(Corridor::rooms)));
}

TEST_F(Rebake, FollowsTheSettings) {
  settings.visibility.least_size_degrees = 30;
  EXPECT_EQ(tiles_baked(), 0);
  settings.visibility.effort = 0.5F;
  EXPECT_EQ(tiles_baked(), Corridor::rooms);
}

TEST(Threads, DoNotChangeThePack) {
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, 4);
  const auto bake_on = [](int threads) {
    return tbb::task_arena(threads).execute([] { return BakedLevel(Corridor().scene(), Corridor::blocks()).bytes(); });
  };
  EXPECT_EQ(bake_on(1), bake_on(4));
}

TEST(Cancelling, StopsABakeInTheMiddleOfATile) {
  BakeDef def;
  def.settings.visibility.effort = 100;
  int calls = 0;
  def.on_progress = [&](BakeProgress progress) {
    EXPECT_TRUE(progress.stage != "visibility" || progress.fraction == 0);
    return progress.stage != "visibility" || ++calls < 2;
  };
  const Result<> result = guarded([&] { BakedLevel(Corridor().scene(), whole_blocks({7, 0, 3}, {9, 0, 5}), def); });
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().code(), ErrorCode::cancelled);
}

}  // namespace
}  // namespace sightline::test
