// Commands that run one batch at a time. The judge needs each result before it can go on.
#pragma once

#include "host/gpu.hpp"

namespace sightline::verify {

class Queue {
 public:
  explicit Queue(const host::Gpu& gpu);

  /// Submits what `record` records, and waits until the host can read the results.
  void run(const std::function<void(VkCommandBuffer)>& record);

 private:
  const host::Gpu& gpu_;
  host::Cleanup cleanup_;
  VkCommandPool pool_;
  VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

/// Orders all that comes before with all that follows.
void barrier(VkCommandBuffer commands);
/// Puts a new image into the general layout, which it then keeps.
void start_using(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect);

/// A descriptor set with a pool of its own.
VkDescriptorSet make_set(const host::Gpu& gpu, host::Cleanup& owner, VkDescriptorSetLayout layout,
                         VkDescriptorPoolSize size);

template <class Row>
std::span<Row> rows_of(const host::MappedBuffer& buffer) {
  return {reinterpret_cast<Row*>(buffer.bytes.data()), buffer.bytes.size() / sizeof(Row)};
}

}  // namespace sightline::verify
