// The host's device, and the retirement of objects that frames in flight may still use.
#pragma once

#include <deque>
#include <functional>
#include <utility>

#include "base/math.hpp"
#include "gpu/functions.hpp"

namespace sightline::gpu {

/// Throws unless `result` is a success. `doing` completes "Vulkan failed to ...".
void check(VkResult result, const char* doing);

/// Owns a Vulkan object, and retires it when it goes.
template <class Handle>
class Owned {
 public:
  Owned() = default;
  Owned(Handle handle, std::function<void()> retire) : handle_(handle), retire_(std::move(retire)) {}
  Owned(Owned&& other) noexcept { *this = std::move(other); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(handle_, other.handle_);
    std::swap(retire_, other.retire_);
    return *this;
  }
  ~Owned() {
    if (retire_) retire_();
  }

  Handle operator*() const { return handle_; }

 private:
  Handle handle_ = VK_NULL_HANDLE;
  std::function<void()> retire_;
};

/// Who reads and writes a piece of memory.
enum class Memory { device, upload, readback };

class Device {
 public:
  Device(const PhysicalDevice& physical, VkDevice device, const DeviceFeatures& enabled, VkPipelineCache cache);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  /// Destroys what was retired in frames up to `completed`. What is retired from here on waits for `frame`.
  void begin_frame(uint64_t frame, uint64_t completed);
  uint64_t frame() const { return frame_; }
  bool has_completed(uint64_t frame) const { return frame <= completed_; }

  template <class Handle, class Destroy>
  Owned<Handle> own(Handle object, Destroy destroy) {
    return {object, [=, this] { retired_.emplace_back(frame_, [=, this] { destroy(handle, object, nullptr); }); }};
  }

  /// For the many objects whose vkCreate function takes one info struct.
  template <class Info, class Handle, class Destroy>
  Owned<Handle> create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                       Destroy destroy, const std::type_identity_t<Info>& info) {
    Handle object = VK_NULL_HANDLE;
    check(make(handle, &info, nullptr, &object), "make an object");
    return own(object, destroy);
  }

  /// The renderer has a few dozen large resources, so each gets an allocation of its own.
  Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements, Memory memory);

  /// A number that no other resource has had. Vulkan's handles are reused.
  uint64_t next_serial() { return ++serials_; }

  const VkDevice handle;
  const DeviceFeatures features;
  const VkPipelineCache pipeline_cache;
  const Functions vk;

 private:
  VkPhysicalDeviceMemoryProperties memory_{};
  std::deque<std::pair<uint64_t, std::function<void()>>> retired_;
  uint64_t frame_ = 0;
  uint64_t completed_ = 0;
  uint64_t serials_ = 0;
};

}  // namespace sightline::gpu
