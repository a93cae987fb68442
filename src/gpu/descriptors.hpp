// Descriptor sets that are never changed, only replaced, so that no frame in flight is disturbed.
#pragma once

#include <vector>

#include "gpu/buffer.hpp"

namespace sightline::gpu {

/// Its bindings are numbered in this order: uniform buffers, storage buffers, then one array of sampled images.
struct SetShape {
  uint32_t uniform_buffers = 0;
  uint32_t storage_buffers = 0;
  uint32_t images = 0;
  VkShaderStageFlags stages = VK_SHADER_STAGE_COMPUTE_BIT | VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
};

struct SetLayout {
  SetLayout(Device& owner, const SetShape& set_shape);

  Device& device;
  SetShape shape;
  Owned<VkDescriptorSetLayout> handle;
};

class DescriptorSet {
 public:
  explicit DescriptorSet(const SetLayout& layout) : layout_(layout) {}

  VkDescriptorSet operator*() const { return set_; }

  void replace(std::span<Buffer* const> buffers, std::span<const VkDescriptorImageInfo> images);
  /// Replaces the set only if these are not the buffers that it has.
  void follow(std::span<Buffer* const> buffers);

 private:
  const SetLayout& layout_;
  Owned<VkDescriptorPool> pool_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  std::vector<uint64_t> serials_;
};

}  // namespace sightline::gpu
