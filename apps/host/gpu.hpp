// A Vulkan device without a window.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sightline/device.hpp"

namespace sightline::host {

/// Throws an Error unless `result` is a success. `doing` completes "Vulkan failed to ...".
void check(VkResult result, const char* doing);

/// Runs what it was given, last first, when it goes.
class Cleanup {
 public:
  Cleanup() = default;
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;
  ~Cleanup() {
    for (; !steps_.empty(); steps_.pop_back()) steps_.back()();
  }

  void add(std::function<void()> step) { steps_.push_back(std::move(step)); }

 private:
  std::vector<std::function<void()>> steps_;
};

struct GpuDef {
  Profile profile = Profile::native;
  /// Turns on the validation layer, with its checks of synchronisation, and receives each of its messages.
  std::function<void(std::string_view)> on_validation_message;
  /// May ask for more features than Sightline needs, or take some away.
  std::function<void(DeviceNeeds&)> adjust_needs;
};

struct MappedBuffer {
  VkBuffer handle = VK_NULL_HANDLE;
  std::span<std::byte> bytes;
};

struct Attachment {
  VkImage image = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
};

/// Takes the best device that has what Sightline needs: a real GPU before a software one.
class Gpu {
 public:
  explicit Gpu(GpuDef def = {});

  /// For the many objects whose vkCreate function takes one info struct. `owner` destroys it.
  template <class Info, class Handle, class Destroy>
  Handle create(Cleanup& owner, VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                Destroy destroy, const std::type_identity_t<Info>& info) const {
    Handle handle = VK_NULL_HANDLE;
    check(make(device, &info, nullptr, &handle), "make an object");
    owner.add([=, made_by = device] { destroy(made_by, handle, nullptr); });
    return handle;
  }
  MappedBuffer create_buffer(Cleanup& owner, VkDeviceSize bytes, VkBufferUsageFlags usage) const;
  /// A 2D array image, with a view of all its layers.
  Attachment create_attachment(Cleanup& owner, VkFormat format, VkExtent2D extent, uint32_t layers,
                               VkSampleCountFlagBits samples, VkImageUsageFlags usage) const;

  PhysicalDevice physical_device{vkGetInstanceProcAddr};
  VkPhysicalDeviceProperties properties{};
  DeviceFeatures features;
  VkDevice device = VK_NULL_HANDLE;
  uint32_t queue_family = 0;
  VkQueue queue = VK_NULL_HANDLE;

 private:
  void create_instance();
  DeviceNeeds choose_device();
  VkDeviceMemory allocate(Cleanup& owner, const VkMemoryRequirements& requirements, VkMemoryPropertyFlags flags) const;

  GpuDef def_;
  Cleanup cleanup_;
};

}  // namespace sightline::host
