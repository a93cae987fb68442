// Draws a world frame by frame without a window, as a game's loop would.
#pragma once

#include <array>

#include "host/target.hpp"

namespace sightline::host {

/// Throws the error of the first event that has one.
void throw_on_failure(World& world);
/// Updates the world until it has read all that it needs for these eyes. Throws if it cannot.
void settle(World& world, std::span<const Point> eyes);

struct OffscreenDef {
  VkExtent2D extent{1920, 1080};
  uint32_t view_count = 1;
  RendererDef renderer;  ///< Its device and target are filled in.
  bool occluder_overlay = false;
};

class Offscreen {
 public:
  Offscreen(const Gpu& gpu, World& world, const OffscreenDef& def);
  ~Offscreen();

  Renderer& renderer() { return renderer_; }

  /// Starts a frame, with up to one more still in flight. Returns the seconds spent in update, prepare and draw.
  double submit(std::span<const View> views);
  /// Waits for all frames, and returns the figures of the last.
  const FrameStats& finish();
  /// Runs frames until nothing is loading or adapting, and then draws one. Throws if a part cannot be read.
  const FrameStats& draw_settled(std::span<const View> views);
  /// Of the last frame.
  Picture picture(uint32_t view = 0);

 private:
  struct Slot {
    VkCommandPool pool = VK_NULL_HANDLE;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    VkFence done = VK_NULL_HANDLE;
  };

  double run_frame(std::span<const View> views, bool draws);
  VkCommandBuffer begin_commands();
  void submit_commands();
  void wait_for(uint64_t submission);

  const Gpu& gpu_;
  World& world_;
  OffscreenDef def_;
  Cleanup cleanup_;
  Target target_;
  Renderer renderer_;
  std::array<Slot, 2> slots_;
  uint64_t submitted_ = 0;
  uint64_t completed_ = 0;
};

}  // namespace sightline::host
