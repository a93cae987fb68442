#include <gmock/gmock.h>

#include <deque>
#include <random>

#include "support/levels.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

/// A host whose tasks run only when the test says so.
struct SlowHost {
  void run_one() {
    const std::function<void()> task = std::move(tasks.back());
    tasks.pop_back();
    task();
  }

  std::deque<std::function<void()>> tasks;
  std::optional<World> world{WorldDef{[this](std::function<void()> task) { tasks.push_back(std::move(task)); }}};
};

TEST(Opening, NothingIsReadOutsideTheHostsTasks) {
  PackSource source = memory_source("level.sight", bake(two_rooms().glb(), Bake::with_visibility));
  bool in_task = false;
  source.read = [&, read = source.read](uint64_t offset, std::span<std::byte> into) {
    EXPECT_TRUE(in_task);
    return read(offset, into);
  };
  SlowHost host;
  const Pack pack = host.world->open({source}).value();
  EXPECT_THAT(host.world->info(pack).error().what(), HasSubstr("not ready"));

  for (host.world->update({&west_eye, 1}).value(); !host.world->settled(); host.world->update({&west_eye, 1}).value()) {
    in_task = true;
    host.run_one();
    in_task = false;
  }
  EXPECT_EQ(host.world->poll_event()->kind, Event::Kind::pack_ready);
  EXPECT_EQ(host.world->info(pack).value().pieces, 13);
  EXPECT_TRUE(host.world->cell(pack));
}

TEST(Opening, TasksMayOutliveTheirPackAndTheirWorld) {
  const std::vector<std::byte> bytes = bake(two_rooms().glb(), Bake::quick);
  SlowHost host;
  const Pack pack = host.world->open({memory_source("a.sight", bytes)}).value();
  host.run_one();
  host.world->update({}).value();
  host.world->close(pack).value();
  EXPECT_FALSE(host.world->close(pack));
  host.run_one();
  host.world->update({}).value();
  EXPECT_FALSE(host.world->poll_event());

  host.world.reset();
  ASSERT_FALSE(host.tasks.empty());
  while (!host.tasks.empty()) host.run_one();
}

TEST(Opening, ADamagedPackFailsWithItsNameOrAnswersAsTheWholeOne) {
  const std::vector<std::byte> whole = bake(two_rooms().glb(), Bake::with_visibility);
  std::mt19937 random(1);
  int failures = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<std::byte> damaged = whole;
    damaged[random() % damaged.size()] ^= std::byte(1 + random() % 255);
    World world;
    const Pack pack = world.open({memory_source("damaged.sight", damaged)}).value();
    world.update({&west_eye, 1}).value();
    while (const std::optional<Event> event = world.poll_event()) {
      if (!event->error) continue;
      ++failures;
      EXPECT_THAT(event->error->what(), testing::StartsWith("damaged.sight: "));
    }
    if (Result<PackInfo> info = world.info(pack)) {
      EXPECT_EQ(info.value().pieces, 13);
    }
  }
  EXPECT_GT(failures, 50);
}

TEST(Opening, AFailedTileIsReportedAndReadAgain) {
  PackSource source = memory_source("level.sight", bake(two_rooms().glb(), Bake::with_visibility));
  bool disk_works = true;
  source.read = [&, read = source.read](uint64_t offset, std::span<std::byte> into) {
    return disk_works && read(offset, into);
  };
  World world;
  const Pack pack = world.open({source}).value();
  world.update({}).value();
  world.poll_event();

  disk_works = false;
  world.update({&west_eye, 1}).value();
  EXPECT_EQ(world.poll_event()->kind, Event::Kind::read_failed);
  EXPECT_FALSE(world.cell(pack));
  EXPECT_EQ(world.visible_pieces(pack).value().size(), 13);

  disk_works = true;
  for (int frame = 0; frame < 100; ++frame) world.update({&west_eye, 1}).value();
  EXPECT_TRUE(world.cell(pack));
}

TEST(Opening, PacksShareAWorldEachAtItsOwnOrigin) {
  const std::vector<std::byte> bytes = bake(two_rooms().glb(), Bake::with_visibility);
  OpenWorld open(bytes);
  const Pack far = open.open(bytes, {100'000, 0, 0});
  EXPECT_NEAR(open.world.piece_info(far, open.piece("wall")).value().bounds.min[0], 100'000 - 0.1, 1e-5);

  open.look_from({100'000 + west_eye[0], west_eye[1], west_eye[2]});
  EXPECT_TRUE(open.world.cell(far));
  EXPECT_FALSE(open.world.cell(open.pack));
  EXPECT_THAT([&] { open.open(bytes, {3e6, 0, 0}); }, testing::ThrowsMessage<Error>(HasSubstr("2000 km")));
}

TEST(Baking, APackHasTheSameBytesAtOneThreadAndAtFour) {
  Boxes level = two_rooms();
  const auto stripes =
      level.add_texture(samples::make_image(48, 20, [](int x, int) { return samples::Rgba(x * 5, 9, 9, 255); }));
  const auto ball = level.add_mesh(samples::sphere(0.4, 24), level.add_material({.base_color_texture = stripes}));
  level.add("yard", {-40, -0.4, 4}, {40, -0.2, 12});
  for (int i = 0; i < 150; ++i) level.add_node({.mesh = ball, .translation = {float(i) / 2 - 38, 0.2, 5 + i % 5}});
  EXPECT_EQ(bake(level.glb(), Bake::with_visibility, 1), bake(level.glb(), Bake::with_visibility, 4));
}

}  // namespace
}  // namespace sightline::test
