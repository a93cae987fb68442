// The Vulkan functions that the renderer calls. They come from the host's loader.
#pragma once

#include "sightline/device.hpp"

// clang-format off
#define SIGHTLINE_DEVICE_FUNCTIONS(F) \
  F(AllocateDescriptorSets) F(AllocateMemory) F(BindBufferMemory) F(BindImageMemory) F(CmdBeginRenderPass) \
  F(CmdBindDescriptorSets) F(CmdBindIndexBuffer) F(CmdBindPipeline) F(CmdBindVertexBuffers) F(CmdCopyBuffer) \
  F(CmdCopyBufferToImage) F(CmdDispatch) F(CmdDraw) F(CmdDrawIndexedIndirect) F(CmdDrawIndexedIndirectCountKHR) \
  F(CmdEndRenderPass) F(CmdFillBuffer) F(CmdPipelineBarrier) F(CmdPushConstants) F(CmdSetScissor) F(CmdSetViewport) \
  F(CreateBuffer) F(CreateComputePipelines) F(CreateDescriptorPool) F(CreateDescriptorSetLayout) \
  F(CreateFramebuffer) F(CreateGraphicsPipelines) F(CreateImage) F(CreateImageView) F(CreatePipelineLayout) \
  F(CreateRenderPass) F(CreateSampler) F(CreateShaderModule) F(DestroyBuffer) F(DestroyDescriptorPool) \
  F(DestroyDescriptorSetLayout) F(DestroyFramebuffer) F(DestroyImage) F(DestroyImageView) F(DestroyPipeline) \
  F(DestroyPipelineLayout) F(DestroyRenderPass) F(DestroySampler) F(DestroyShaderModule) F(FreeMemory) \
  F(GetBufferMemoryRequirements) F(GetImageMemoryRequirements) F(MapMemory) F(UpdateDescriptorSets)
// clang-format on

/// A function of the instance, from a PhysicalDevice.
#define SIGHTLINE_INSTANCE_FUNCTION(physical, name) \
  reinterpret_cast<PFN_##name>((physical).get_instance_proc_addr((physical).instance, #name))

namespace sightline::gpu {

struct Functions {
#define SIGHTLINE_DECLARE(name) PFN_vk##name name = nullptr;
  SIGHTLINE_DEVICE_FUNCTIONS(SIGHTLINE_DECLARE)
#undef SIGHTLINE_DECLARE
};

}  // namespace sightline::gpu
