// The ways of submitting a draw list, and what each does when it runs out of room.

#include "studio.hpp"

namespace sightline::test {
namespace {

/// Placing a vertex in compute rounds differently, which can move an edge or a texel across a sample.
constexpr size_t rounding_pixels = 15;
constexpr int rounding_levels = 3;

View across_the_clutter() { return view_of({3, 2, 20}, {0, 0, 0}); }

TEST(Submit, EveryPathGivesTheSamePictureInOneDrawAClass) {
  const std::vector<std::byte> pack = bake(clutter(5, 200).glb(), Bake::quick);
  const host::Picture expected = Studio(pack, {}).draw(across_the_clutter());
  for (const Path& path : {indirect_path, uncounted_path, merged_path, single_draw_path}) {
    Studio studio(pack, {.path = path, .merged_vertices = 1 << 18});
    studio.settings().occlusion = Occlusion::always;
    EXPECT_LE(count_differences(studio.draw(across_the_clutter()), expected, rounding_levels), rounding_pixels) << path;
    EXPECT_EQ(studio.stats.draw_calls, 3) << path;
    EXPECT_EQ(studio.stats.sub_draws == 3, path.submit != Submit::indirect) << path;
    EXPECT_EQ(studio.stats.overflow_clusters, 0) << path;
  }
}

TEST(Submit, ATeleportPastTheGuessedSubDrawsIsStillDrawnWhole) {
  Studio studio(clutter(6, 2000), {uncounted_path});
  const View view = across_the_clutter();
  studio.draw(view_of({0, 0, 100}, {0, 0, 200}));
  studio.offscreen.submit({&view, 1});
  const FrameStats first = studio.offscreen.finish();
  const host::Picture overflowed = studio.offscreen.picture();

  EXPECT_GT(first.overflow_clusters, 100);
  EXPECT_EQ(first.draw_calls, 3);
  EXPECT_EQ(count_differences(studio.draw(view), overflowed), 0);
  EXPECT_EQ(studio.stats.overflow_clusters, 0);
}

TEST(Submit, ADesktopGpuMergesOnlyTheFramesThatWouldHaveManySubDraws) {
  const std::vector<std::byte> pack = bake(clutter(10, 3000).glb(), Bake::quick);
  const host::Picture expected = Studio(pack, {}).draw(across_the_clutter());
  Studio studio(pack, {.path = {.submit = Submit::automatic}, .merged_vertices = 1 << 18});
  studio.settings().occlusion = Occlusion::never;
  studio.draw(view_of({0, 0, 12}, {0, 0, 20}));
  EXPECT_FALSE(studio.stats.merged);

  EXPECT_LE(count_differences(studio.draw(across_the_clutter()), expected, rounding_levels), 4 * rounding_pixels);
  EXPECT_TRUE(studio.stats.merged);
  EXPECT_EQ(studio.stats.draw_calls, 3);
}

TEST(Merged, AViewBeyondItsBudgetIsDrawnWholeInExtraDraws) {
  const std::vector<std::byte> pack = bake(clutter(7, 300).glb(), Bake::quick);
  const host::Picture expected = Studio(pack, {}).draw(across_the_clutter());
  for (const uint32_t vertices : {400, 6000}) {
    Studio studio(pack, {.path = single_draw_path, .merged_vertices = vertices});
    EXPECT_LE(count_differences(studio.draw(across_the_clutter()), expected, rounding_levels), rounding_pixels);
    EXPECT_GT(studio.stats.overflow_clusters, 0);
    EXPECT_GT(studio.stats.draw_calls, 3);
    EXPECT_EQ(studio.stats.sub_draws, studio.stats.draw_calls);
  }
}

TEST(Merged, WritesOnlyWhatIsNew) {
  Studio studio(clutter(8, 300), {.path = merged_path, .merged_vertices = 1 << 18});
  const auto frame = [&](const Point& target) {
    studio.offscreen.submit(std::array{view_of({0, 0, 0}, target)});
    return studio.offscreen.finish();
  };
  const uint32_t first = frame({0, 0, -1}).merged_vertices_written;
  const FrameStats still = frame({0, 0, -1});
  EXPECT_EQ(still.merged_vertices_written, 0);
  EXPECT_EQ(still.merged_triangles_written, 0);

  const uint32_t turned = frame({0.3, 0, -1}).merged_vertices_written;
  EXPECT_GT(turned, 0);
  EXPECT_LT(turned, first / 2);
  EXPECT_EQ(frame({0, 0, -1}).merged_vertices_written, 0);
}

TEST(Merged, StaysRightWhileItsBufferFillsAndStartsAgain) {
  const std::vector<std::byte> pack = bake(clutter(9, 400).glb(), Bake::quick);
  Studio merged(pack, {.path = merged_path, .merged_vertices = 8000});
  Studio indirect(pack, {});
  uint64_t written = 0;
  for (int step = 0; step < 20; ++step) {
    // The last steps go far enough to move the vertices' origin.
    const Point eye{0, 0, step < 16 ? 0 : (step - 15) * 50.0};
    const View view = view_of(eye, {std::sin(step * 0.8), 0, std::cos(step * 0.8)});
    merged.offscreen.submit({&view, 1});
    written += merged.offscreen.finish().merged_vertices_written;
    EXPECT_LE(count_differences(merged.offscreen.picture(), indirect.draw(view), rounding_levels), rounding_pixels)
        << step;
  }
  EXPECT_GT(written, 3 * 8000);
}

}  // namespace
}  // namespace sightline::test
