// The four descriptor sets that the passes share, and the pipeline layout that joins them.
#pragma once

#include "gpu/pipeline.hpp"

namespace sightline::render {

struct Layouts {
  enum SetNumber : uint32_t { scene_set, list_set, texture_set, merged_set };

  explicit Layouts(gpu::Device& owner)
      : device(owner),
        scene(owner, {.uniform_buffers = 1, .storage_buffers = 13}),
        list(owner, {.uniform_buffers = 1, .storage_buffers = 6}),
        textures(owner, {.images = owner.features.max_texture_descriptors, .stages = VK_SHADER_STAGE_FRAGMENT_BIT}),
        merged(owner, {.storage_buffers = 6, .stages = VK_SHADER_STAGE_COMPUTE_BIT}),
        pipeline(make_pipeline_layout(owner, {&scene, &list, &textures, &merged})) {}

  /// Binds consecutive sets.
  void bind(VkCommandBuffer commands, VkPipelineBindPoint point, SetNumber first,
            std::initializer_list<VkDescriptorSet> sets) const {
    device.vk.CmdBindDescriptorSets(commands, point, *pipeline, first, sets.size(), sets.begin(), 0, nullptr);
  }

  template <class Constants>
  void push(VkCommandBuffer commands, const Constants& constants) const {
    static_assert(sizeof constants <= gpu::push_constant_bytes);
    device.vk.CmdPushConstants(commands, *pipeline, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants, &constants);
  }

  gpu::Owned<VkPipeline> make_compute(gpu::Spirv shader) const {
    return make_compute_pipeline(device, *pipeline, shader);
  }

  gpu::Device& device;
  gpu::SetLayout scene;     ///< scene/scene.glsl
  gpu::SetLayout list;      ///< cull/list.glsl
  gpu::SetLayout textures;  ///< draw/surface.frag
  gpu::SetLayout merged;    ///< merged/merged.glsl
  gpu::Owned<VkPipelineLayout> pipeline;
};

}  // namespace sightline::render
