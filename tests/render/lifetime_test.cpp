// Packs and renderers come and go, reads fail, and hosts make mistakes.

#include <gmock/gmock.h>

#include "studio.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

using Lifetime = OnEveryPath;
DRAW_ON_EVERY_PATH(Lifetime);

TEST_P(Lifetime, PacksComeAndGoWithFramesInFlightAndAllMemoryComesBack) {
  const std::array packs{bake(clutter(1, 60).glb(), Bake::quick), bake(two_rooms().glb(), Bake::quick)};
  const View view = view_of({2, 3, 20}, {0, 0, 0});
  Studio studio(packs[0], {GetParam()});
  studio.settings().occlusion = Occlusion::always;
  const host::Picture first = studio.draw(view);
  const uint64_t resident_bytes = studio.stats.resident_bytes;

  for (size_t round = 1; round <= 6; ++round) {
    const Pack beside = studio.open(packs[1], {0, 5, 0});
    studio.offscreen.submit({&view, 1});
    studio.world.close(studio.pack).value();
    studio.pack = studio.open(packs[round % 2]);
    studio.offscreen.submit({&view, 1});
    studio.world.close(beside).value();
    studio.offscreen.submit({&view, 1});
  }
  EXPECT_EQ(count_differences(studio.draw(view), first), 0);
  EXPECT_EQ(studio.stats.resident_bytes, resident_bytes);

  studio.world.close(studio.pack).value();
  studio.draw(view);
  EXPECT_EQ(studio.stats.draw_calls, 0);
}

TEST(Renderers, FollowOneAnotherOnOneWorld) {
  OpenWorld open(bake(clutter(2, 60).glb(), Bake::quick));
  const host::Gpu gpu(validated());
  const auto draw = [&] {
    host::Offscreen offscreen(gpu, open.world, {small_picture});
    EXPECT_THAT([&] { host::Offscreen(gpu, open.world, {small_picture}); },
                testing::ThrowsMessage<Error>(HasSubstr("already has")));
    EXPECT_GT(offscreen.draw_settled(std::array{view_of({2, 3, 20}, {0, 0, 0})}).pieces, 30);
    return offscreen.picture();
  };
  EXPECT_EQ(count_differences(draw(), draw()), 0);
}

TEST(Renderers, DrawNothingThatFailedToLoadAndReadItAgain) {
  const std::vector<std::byte> pack = bake(clutter(3, 60).glb(), Bake::quick);
  const View view = view_of({2, 3, 20}, {0, 0, 0});
  Studio studio(pack, {});
  const host::Picture whole = studio.draw(view);
  studio.world.close(studio.pack).value();

  PackSource source = memory_source("level.sight", pack);
  bool disk_works = true;
  source.read = [&, read = source.read](uint64_t offset, std::span<std::byte> into) {
    return disk_works && read(offset, into);
  };
  studio.world.open({source}).value();
  host::settle(studio.world, {});
  disk_works = false;
  studio.offscreen.submit({&view, 1});
  EXPECT_EQ(studio.offscreen.finish().triangles, 0);
  EXPECT_EQ(studio.world.poll_event()->kind, Event::Kind::read_failed);
  while (studio.world.poll_event()) {
  }

  disk_works = true;
  EXPECT_EQ(count_differences(studio.draw(view), whole), 0);
}

TEST(Renderers, GoOnWithoutAPackThatDoesNotFit) {
  host::GpuDef def = validated();
  def.adjust_needs = [](DeviceNeeds& needs) { needs.features.max_texture_descriptors = 2; };
  const host::Gpu gpu(def);
  OpenWorld open(bake(two_rooms().glb(), Bake::quick));
  const Pack textured = open.open(bake(clutter(1, 60).glb(), Bake::quick));
  host::Offscreen offscreen(gpu, open.world, {small_picture});
  const std::array view{view_of(west_eye, east_eye)};
  offscreen.submit(view);

  const Event event = open.world.poll_event().value();
  EXPECT_EQ(event.kind, Event::Kind::pack_too_large);
  EXPECT_EQ(event.pack, textured);
  EXPECT_GT(offscreen.draw_settled(view).triangles, 0);
}

TEST(Renderers, RefuseViewsThatWouldGiveAWrongPicture) {
  Studio studio(two_rooms(), {});
  const auto refusal = [&](const std::vector<View>& views) {
    const Result<> result = studio.offscreen.renderer().prepare({.number = 1, .views = views, .extent = small_picture});
    return result ? "" : std::string(result.error().what());
  };
  const View good = view_of(west_eye, east_eye);
  View upside_down = good;
  upside_down.clip_from_view[5] *= -1;
  View forward_depth = good;
  forward_depth.clip_from_view[14] *= -1;

  EXPECT_THAT(refusal({good, good}), HasSubstr("needs 1 views"));
  EXPECT_THAT(refusal({view_of(west_eye, west_eye)}), HasSubstr("rigid"));
  EXPECT_THAT(refusal({upside_down}), HasSubstr("+Y down"));
  EXPECT_THAT(refusal({forward_depth}), HasSubstr("reversed depth"));
  studio.draw(good);
  EXPECT_GT(studio.stats.triangles, 0);
}

}  // namespace
}  // namespace sightline::test
