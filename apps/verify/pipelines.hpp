#pragma once

#include <array>

#include "host/gpu.hpp"
#include "sightline/types.hpp"

namespace sightline::verify {

inline constexpr VkFormat color_format = VK_FORMAT_R32_UINT;
inline constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

class Pipelines {
 public:
  /// The buffers of tiles.glsl.
  static constexpr uint32_t compute_buffers = 4;

  Pipelines(const host::Gpu& gpu, uint32_t face_pixels);

  /// Opaque and cutout pieces write their colour and depth. Blended ones OR their bit in, and hide nothing.
  VkPipeline drawing(MaterialClass material_class, VkCullModeFlags cull) const {
    return drawing_[size_t(material_class)][cull];
  }

  VkRenderPass render_pass = VK_NULL_HANDLE;  ///< Keeps what its attachments hold.
  VkDescriptorSetLayout texture_set_layout = VK_NULL_HANDLE;
  VkPipelineLayout draw_layout = VK_NULL_HANDLE;
  VkDescriptorSetLayout compute_set_layout = VK_NULL_HANDLE;
  VkPipelineLayout compute_layout = VK_NULL_HANDLE;
  VkPipeline count = VK_NULL_HANDLE;
  VkPipeline farthest = VK_NULL_HANDLE;

 private:
  void make_render_pass();
  VkDescriptorSetLayout make_set_layout(VkDescriptorType type, uint32_t bindings, VkShaderStageFlags stage);
  VkPipelineLayout make_layout(VkDescriptorSetLayout set, VkPushConstantRange constants);
  VkPipelineShaderStageCreateInfo make_stage(VkShaderStageFlagBits stage, std::span<const uint32_t> code);
  VkPipeline make_drawing(MaterialClass material_class, VkCullModeFlags cull, uint32_t face_pixels);
  VkPipeline make_compute(std::span<const uint32_t> code);
  VkPipeline own(VkPipeline pipeline);

  const host::Gpu& gpu_;
  host::Cleanup cleanup_;
  std::array<std::array<VkPipeline, 3>, material_classes.size()> drawing_{};
};

}  // namespace sightline::verify
