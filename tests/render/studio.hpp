// A level on a validated device, and the scenes that several render tests draw.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "support/gpu.hpp"
#include "support/levels.hpp"

namespace sightline::test {

/// A way to draw. Every picture must be the same in all of them.
struct Path {
  const char* name = "Indirect";
  Profile profile = Profile::native;
  Submit submit = Submit::indirect;
  bool multi_draw = true;
};

inline constexpr Path indirect_path;
inline constexpr Path uncounted_path{"Quest2Indirect", Profile::quest2};
inline constexpr Path merged_path{"Quest2Merged", Profile::quest2, Submit::automatic};
inline constexpr Path single_draw_path{"NoMultiDraw", Profile::quest2, Submit::automatic, false};

struct OnEveryPath : testing::TestWithParam<Path> {};
std::ostream& operator<<(std::ostream& stream, const Path& path);
#define DRAW_ON_EVERY_PATH(suite)                                                                \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(indirect_path, uncounted_path, merged_path), \
                           testing::PrintToStringParamName())

struct StudioDef {
  Path path;
  Shading shading = Shading::shaded;
  VkExtent2D extent = small_picture;
  uint32_t view_count = 1;
  uint32_t merged_vertices = 1 << 16;
  bool occluder_overlay = false;
};

struct Studio : OpenWorld {
  Studio(std::vector<std::byte> bytes, const StudioDef& def);
  Studio(const samples::GltfBuilder& level, const StudioDef& def) : Studio(bake(level.glb(), Bake::quick), def) {}

  RenderSettings& settings() { return offscreen.renderer().settings(); }
  /// Also leaves the frame's figures in `stats`.
  host::Picture draw(std::span<const View> views);
  host::Picture draw(const View& view) { return draw({&view, 1}); }
  host::Picture draw_unculled(const View& view);

  host::Gpu gpu;
  host::Offscreen offscreen;
  FrameStats stats;
};

/// Balls, boxes and cards of every class around the origin, turned, stretched and mirrored at random.
Boxes clutter(unsigned seed, int count);

}  // namespace sightline::test
