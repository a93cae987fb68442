// Keeps frames within a triangle budget by raising the error that LOD may have, a little each frame.
#pragma once

#include "sightline/renderer.hpp"

namespace sightline::render {

class DetailBudget {
 public:
  float error_pixels(const RenderSettings& settings) const { return settings.lod_error_pixels * factor_; }
  void learn(const FrameStats& completed, const RenderSettings& settings);
  bool settled() const { return settled_; }

 private:
  float factor_ = 1;
  bool settled_ = true;
  uint32_t budget_ = 0;
  bool was_over_ = false;
  /// The triangles of the frame that came back under the budget. One step of LOD can leap over the whole comfortable
  /// range, so the error stays until the view has become lighter than that.
  std::optional<uint64_t> recovered_triangles_;
};

}  // namespace sightline::render
