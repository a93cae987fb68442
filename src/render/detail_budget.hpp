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
};

}  // namespace sightline::render
