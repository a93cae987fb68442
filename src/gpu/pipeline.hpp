#pragma once

#include <initializer_list>

#include "gpu/descriptors.hpp"

namespace sightline::gpu {

using Spirv = std::span<const uint32_t>;

/// Every pipeline layout has this many bytes of push constants, for compute.
inline constexpr uint32_t push_constant_bytes = 16;

Owned<VkPipelineLayout> make_pipeline_layout(Device& device, std::initializer_list<const SetLayout*> sets);
Owned<VkPipeline> make_compute_pipeline(Device& device, VkPipelineLayout layout, Spirv shader);

enum class Blend { none, over, add };

/// Triangles, counter-clockwise from the front, with reversed depth and a dynamic viewport and scissor.
struct GraphicsDef {
  VkPipelineLayout layout = VK_NULL_HANDLE;
  VkRenderPass render_pass = VK_NULL_HANDLE;
  uint32_t subpass = 0;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  Spirv vertex_shader;
  Spirv fragment_shader;                ///< Empty in a pass that has depth only.
  std::span<const uint32_t> constants;  ///< Specialisation constants, by their ids.
  std::span<const VkVertexInputBindingDescription> streams;
  std::span<const VkVertexInputAttributeDescription> attributes;
  bool cull_back_faces = true;
  bool test_depth = true;
  bool write_depth = true;
  Blend blend = Blend::none;
};

Owned<VkPipeline> make_graphics_pipeline(Device& device, const GraphicsDef& def);

}  // namespace sightline::gpu
