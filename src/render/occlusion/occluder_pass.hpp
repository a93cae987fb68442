// Draws the occluders' depth, and reduces it to the pyramid that culling tests against.
//
// The depth has the picture's own size and samples. A smaller one would be cheaper, but it closes gaps that the
// picture shows, or else opens one at every seam between two occluders.
#pragma once

#include "render/cull/draw_list.hpp"

namespace sightline::render {

class OccluderPass {
 public:
  OccluderPass(const Layouts& layouts, const CullPipelines& pipelines, GpuScene& scene, const TargetDef& target);

  /// `main` is what the picture's own list is made for.
  void plan(const ListDef& main, gpu::Uploads& uploads);
  void record(gpu::Recorder& recorder);
  /// Sets 0 and 1 must be bound.
  void draw_overlay(VkCommandBuffer commands) const;

  DrawList list;
  gpu::Buffer pyramid;

 private:
  void resize(VkExtent2D extent);
  void draw_depth(gpu::Recorder& recorder);
  void reduce(gpu::Recorder& recorder);

  gpu::Device& device_;
  const GeometryPool& pool_;
  TargetDef target_;
  gpu::Owned<VkRenderPass> render_pass_;
  gpu::Owned<VkPipeline> depth_pipeline_;
  gpu::Owned<VkPipeline> overlay_pipeline_;
  gpu::Owned<VkSampler> sampler_;
  gpu::SetLayout reduce_set_layout_;
  gpu::Owned<VkPipelineLayout> reduce_layout_;
  gpu::Owned<VkPipeline> reduce_pipeline_;
  gpu::DescriptorSet reduce_set_;

  VkExtent2D extent_{};
  Range rows_;
  std::optional<gpu::Image> depth_;
  gpu::Owned<VkFramebuffer> framebuffer_;
};

}  // namespace sightline::render
