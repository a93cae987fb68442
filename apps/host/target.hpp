// One forward pass into an image that can be read back: 4x MSAA, mono or multiview stereo.
#pragma once

#include "host/gpu.hpp"
#include "sightline/renderer.hpp"

namespace sightline::host {

/// 8-bit sRGB with red in the low byte, row by row from the top.
struct Picture {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<uint32_t> pixels;
};

class Target {
 public:
  Target(const Gpu& gpu, VkExtent2D extent, uint32_t view_count);

  const TargetDef& def() const { return def_; }
  VkExtent2D extent() const { return extent_; }

  /// `background` is linear.
  void begin_pass(VkCommandBuffer commands, const Vec3& background) const;
  /// Records the copy that picture() reads once it is complete.
  void record_copy(VkCommandBuffer commands) const;
  Picture picture(uint32_t view) const;

 private:
  Cleanup cleanup_;
  VkExtent2D extent_;
  TargetDef def_;
  VkImage resolved_ = VK_NULL_HANDLE;
  VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
  MappedBuffer copy_;
};

}  // namespace sightline::host
