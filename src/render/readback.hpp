// Brings each frame's totals back from the GPU when the frame is complete. It never waits.
#pragma once

#include "render/cull/draw_list.hpp"

namespace sightline::render {

struct FrameReport {
  FrameStats stats;
  shared::ListTotals main;
  std::optional<shared::ListTotals> occluders;
  Range pyramid_rows;
};

class Readback {
 public:
  explicit Readback(gpu::Device& device) : device_(device) {}

  /// `stats` has what the CPU knows of the frame. `occluders` is null if there were none.
  void record(gpu::Recorder& recorder, FrameStats stats, DrawList& main, DrawList* occluders);
  /// The oldest frame that has not been taken, if its number is at most `completed`.
  std::optional<FrameReport> take(uint64_t completed);

 private:
  struct Pending {
    gpu::Buffer buffer;
    FrameStats stats;
    uint32_t cluster_capacity;
    Range pyramid_rows;
  };

  gpu::Device& device_;
  std::deque<Pending> pending_;
  std::vector<gpu::Buffer> spare_;
};

}  // namespace sightline::render
