#pragma once

#include <span>

#include "gpu/device.hpp"

namespace sightline::gpu {

/// A way in which commands touch a resource.
struct Access {
  VkPipelineStageFlags stages = 0;
  VkAccessFlags kinds = 0;
};

/// What has touched a resource since it was last written. The Recorder keeps it, across frames too.
struct History {
  Access write;
  Access reads;  ///< Those that a barrier has already shown the write to.
};

class Buffer {
 public:
  /// It can also be copied to and from.
  Buffer(Device& device, VkBufferUsageFlags usage, VkDeviceSize bytes = 256, Memory memory = Memory::device);

  VkBuffer operator*() const { return *buffer_; }
  VkDeviceSize size() const { return size_; }
  uint64_t serial() const { return serial_; }
  /// Empty for Memory::device.
  std::span<std::byte> mapped() const { return mapped_; }

  /// A new buffer like this one with room for `bytes` and some more. Throws past the size of a storage buffer.
  Buffer larger(VkDeviceSize bytes) const;
  /// Makes room for `bytes`. Returns true if that took a new buffer, which has none of the contents.
  bool reserve(VkDeviceSize bytes);

  History history;

 private:
  Device* device_;
  VkBufferUsageFlags usage_;
  VkDeviceSize size_;
  uint64_t serial_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkBuffer> buffer_;
  std::span<std::byte> mapped_;
};

inline constexpr VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

}  // namespace sightline::gpu
