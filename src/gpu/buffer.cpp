#include "gpu/buffer.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace sightline::gpu {

Buffer::Buffer(Device& device, VkBufferUsageFlags usage, VkDeviceSize bytes, Memory memory)
    : device_(&device), usage_(usage), size_(bytes), serial_(device.next_serial()) {
  if ((usage & storage) != 0 && bytes > device.features.max_storage_buffer_bytes) {
    fail(ErrorCode::limit, "the world needs a buffer of {} MiB, and the device allows {} MiB",
         divide_up(bytes, 1 << 20), device.features.max_storage_buffer_bytes >> 20);
  }
  const Functions& vk = device.vk;
  buffer_ = device.create(vk.CreateBuffer, vk.DestroyBuffer,
                          {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                           .size = bytes,
                           .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
  VkMemoryRequirements requirements;
  vk.GetBufferMemoryRequirements(device.handle, *buffer_, &requirements);
  memory_ = device.allocate(requirements, memory);
  check(vk.BindBufferMemory(device.handle, *buffer_, *memory_, 0), "bind a buffer");
  if (memory != Memory::device) {
    void* address = nullptr;
    check(vk.MapMemory(device.handle, *memory_, 0, VK_WHOLE_SIZE, 0, &address), "map a buffer");
    mapped_ = {static_cast<std::byte*>(address), size_t(bytes)};
  }
}

Buffer Buffer::larger(VkDeviceSize bytes) const {
  const VkDeviceSize roomy = std::min<VkDeviceSize>(bytes + bytes / 2, device_->features.max_storage_buffer_bytes);
  return {*device_, usage_, divide_up(std::max(bytes, roomy), 256) * 256};
}

bool Buffer::reserve(VkDeviceSize bytes) {
  if (bytes <= size_) return false;
  *this = larger(bytes);
  return true;
}

}  // namespace sightline::gpu
