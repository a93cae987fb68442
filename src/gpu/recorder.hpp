// Records commands, and places every barrier: a pass says what it will touch, and gets what that needs.
#pragma once

#include <vector>

#include "gpu/image.hpp"

namespace sightline::gpu {

inline constexpr Access copy_read{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT};
inline constexpr Access copy_write{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
inline constexpr Access host_read{VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};
inline constexpr Access compute_read{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                     VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT};
/// Reading too.
inline constexpr Access compute_write{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                      VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
inline constexpr Access fragment_read{VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT};
/// Any way in which a draw reads a buffer.
inline constexpr Access draw_read{VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT |
                                      VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                  VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_INDEX_READ_BIT |
                                      VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_SHADER_READ_BIT |
                                      VK_ACCESS_UNIFORM_READ_BIT};
inline constexpr Access depth_write{
    VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
    VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};

constexpr Access operator|(Access a, Access b) { return {a.stages | b.stages, a.kinds | b.kinds}; }

class Recorder {
 public:
  Recorder(const Device& device, VkCommandBuffer command_buffer) : vk(device.vk), commands(command_buffer) {}

  /// Declares what the commands after the next barrier() do, once for each resource.
  Recorder& use(Buffer& buffer, Access access);
  Recorder& use(Image& image, Access access, VkImageLayout layout);
  /// Records one barrier for all that was declared, if any is needed.
  void barrier();

  /// These two record the barrier first.
  void dispatch(VkPipeline pipeline, uvec3 groups);
  void copy(Buffer& from, Buffer& to, VkDeviceSize bytes);

  const Functions& vk;
  const VkCommandBuffer commands;
  uint32_t dispatches = 0;
  uint32_t barriers = 0;

 private:
  /// Returns what `access` must wait for.
  Access follow(History& history, Access access, bool changes_layout);

  Access before_;
  Access after_;
  std::vector<VkImageMemoryBarrier> transitions_;
};

}  // namespace sightline::gpu
