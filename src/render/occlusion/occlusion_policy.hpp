// Decides where on the screen occluders are worth drawing, from what earlier frames found.
//
// An occluder pass costs by the pixel, and saves by the triangle. What a view hides mostly crowds into a strip
// along the horizon, so the pass is held to the rows that pay, and is skipped when none do. No choice made here can
// change the picture: what lies outside those rows is simply not culled.
#pragma once

#include "base/range_allocator.hpp"
#include "render/records.h"
#include "sightline/renderer.hpp"

namespace sightline::render {

class OcclusionPolicy {
 public:
  /// The rows of pixels to draw occluders in; there may be none.
  Range choose_rows(const RenderSettings& settings, VkExtent2D extent, bool uses_sets) const;
  /// `rows` are those that the frame used.
  void learn(const shared::ListCounts& counts, const FrameStats& stats, Range rows, VkExtent2D extent);
  /// Forgets that occluders did not pay, because the scene has changed.
  void reconsider() { rest_frames_ = 0; }

 private:
  shared::ListCounts counts_{};
  float triangles_a_piece_ = 0;
  uint32_t rest_frames_ = 0;
};

}  // namespace sightline::render
