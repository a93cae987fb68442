// Turns candidates into one view's ordered list of visible clusters, and into draw commands for them.
#pragma once

#include "render/scene/gpu_scene.hpp"

namespace sightline::render {

/// The pipelines that all draw lists use.
struct CullPipelines {
  explicit CullPipelines(const Layouts& layouts);

  gpu::Owned<VkPipeline> select, count, scatter, clusters;
};

struct ListDef {
  const Viewpoint& viewpoint;
  const world::CandidateList& candidates;
  world::ClassLoads loads;  ///< The most that each class can take.
  uint32_t flags = 0;       ///< See list_culls and the like. With list_writes_commands it is drawn as sub-draws.
  float lod_error_pixels = 0;
  bool automatic_occluders = false;
  Range pyramid_rows;  ///< Those that may be tested against.
};

class DrawList {
 public:
  DrawList(const Layouts& layouts, const CullPipelines& pipelines, GpuScene& scene);

  /// Sizes the buffers and uploads the view.
  void plan(const ListDef& def, gpu::Buffer& pyramid, gpu::Uploads& uploads);
  void record(gpu::Recorder& recorder);
  /// Sizes later frames by what an earlier one needed.
  void learn(const shared::ListTotals& totals);

  void declare_draws(gpu::Recorder& recorder);
  /// Binds sets 0 and 1.
  void bind(VkCommandBuffer command_buffer, VkPipelineBindPoint point) const;
  /// One multi-draw of the class's sub-draws, from the geometry pool's buffers.
  void draw(VkCommandBuffer command_buffer, uint32_t material_class) const;
  /// Some of the class's commands.
  void draw(VkCommandBuffer command_buffer, uint32_t material_class, Range which) const;

  const shared::ListView& view() const { return view_; }
  const world::ClassLoads& loads() const { return loads_; }
  /// The most sub-draws that recent frames would have had.
  uint32_t recent_runs() const { return recent_runs_.x + recent_runs_.y + recent_runs_.z; }
  /// How many clusters to launch threads for.
  uint32_t expected_clusters() const;

  gpu::Buffer state;  ///< A shared::ListState.
  gpu::Buffer visible;
  gpu::Buffer commands;

 private:
  void plan_commands();
  void sort(gpu::Recorder& recorder);
  void list_clusters(gpu::Recorder& recorder);

  const Layouts& layouts_;
  const CullPipelines& pipelines_;
  GpuScene& scene_;
  gpu::Buffer view_buffer_;
  gpu::Buffer items_;
  gpu::Buffer* pyramid_ = nullptr;
  gpu::DescriptorSet set_;

  shared::ListView view_{};
  world::ClassLoads loads_{};
  // The most that recent frames needed. They fall slowly.
  uint32_t recent_clusters_ = 0;
  uvec3 recent_runs_{0};
};

}  // namespace sightline::render
