#include "gpu/device.hpp"

#include "base/error.hpp"

namespace sightline::gpu {
namespace {

Functions load_functions(const PhysicalDevice& physical, VkDevice device) {
  const auto get_address = SIGHTLINE_INSTANCE_FUNCTION(physical, vkGetDeviceProcAddr);
  Functions functions;
#define SIGHTLINE_LOAD(name) functions.name = reinterpret_cast<PFN_vk##name>(get_address(device, "vk" #name));
  SIGHTLINE_DEVICE_FUNCTIONS(SIGHTLINE_LOAD)
#undef SIGHTLINE_LOAD
  return functions;
}

}  // namespace

void check(VkResult result, const char* doing) {
  if (result >= VK_SUCCESS) return;
  if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY) {
    fail(ErrorCode::out_of_memory, "Vulkan has too little memory to {}", doing);
  }
  fail(ErrorCode::device, "Vulkan failed to {} (VkResult {})", doing, int(result));
}

Device::Device(const PhysicalDevice& physical, VkDevice device, const DeviceFeatures& enabled, VkPipelineCache cache)
    : handle(device), features(enabled), pipeline_cache(cache), vk(load_functions(physical, device)) {
  SIGHTLINE_INSTANCE_FUNCTION(physical, vkGetPhysicalDeviceMemoryProperties)(physical.handle, &memory_);
  if (features.draw_indirect_count && !vk.CmdDrawIndexedIndirectCountKHR) {
    fail(ErrorCode::invalid_argument, "the device was made without the extensions that DeviceNeeds lists");
  }
}

Device::~Device() { begin_frame(frame_, frame_); }

void Device::begin_frame(uint64_t frame, uint64_t completed) {
  frame_ = frame;
  completed_ = completed;
  for (; !retired_.empty() && has_completed(retired_.front().first); retired_.pop_front()) retired_.front().second();
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& requirements, Memory memory) {
  constexpr VkMemoryPropertyFlags mapped = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  const VkMemoryPropertyFlags required = memory == Memory::device ? 0 : mapped;
  const VkMemoryPropertyFlags preferred = memory == Memory::device     ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT
                                          : memory == Memory::readback ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT
                                                                       : VkMemoryPropertyFlagBits{};
  // Vulkan lists the types so that the first one that fits is the best.
  for (const VkMemoryPropertyFlags wanted : {required | preferred, required}) {
    for (uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
      if ((requirements.memoryTypeBits >> type & 1) == 0) continue;
      if ((memory_.memoryTypes[type].propertyFlags & wanted) != wanted) continue;
      return create(vk.AllocateMemory, vk.FreeMemory,
                    {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, requirements.size, type});
    }
  }
  fail(ErrorCode::unsupported, "the device has no suitable type of memory");
}

}  // namespace sightline::gpu
