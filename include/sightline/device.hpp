// What Sightline needs of a Vulkan device. The host makes the device, and Sightline only borrows it.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <vector>

#include "sightline/result.hpp"

namespace sightline {

enum class Profile {
  native,  ///< Use what the device has.
  quest2,  ///< Use no more than a Quest 2 has: Vulkan 1.1, no indirect count, 128 MiB a storage buffer.
};

/// What the renderer will use. A host may turn things off or lower them.
struct DeviceFeatures {
  bool multi_draw_indirect = false;
  bool draw_indirect_count = false;
  bool tiled = false;  ///< The GPU renders in tiles, as those of headsets and phones do.
  float max_anisotropy = 1;
  std::uint32_t max_storage_buffer_bytes = 0;
  std::uint32_t max_array_layers = 0;
  std::uint32_t max_texture_descriptors = 0;
  std::uint32_t max_sub_draws = 0;
};

/// What to enable in VkDeviceCreateInfo, beside whatever the host needs itself.
struct DeviceNeeds {
  DeviceFeatures features;
  std::vector<const char*> extensions;
  VkPhysicalDeviceFeatures2 core{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
  VkPhysicalDeviceMultiviewFeatures multiview{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES};
  VkPhysicalDeviceDescriptorIndexingFeatures indexing{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES};

  /// Links the three feature structs in front of `next`, and returns them for VkDeviceCreateInfo::pNext.
  const void* feature_chain(void* next = nullptr) {
    core.pNext = &multiview;
    multiview.pNext = &indexing;
    indexing.pNext = next;
    return &core;
  }
};

/// The host's loader and handles. The instance must be of Vulkan 1.1 or later.
struct PhysicalDevice {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice handle = VK_NULL_HANDLE;
};

/// Fails with the name of whatever the device lacks.
Result<DeviceNeeds> device_needs(const PhysicalDevice& physical_device, Profile profile = Profile::native);

}  // namespace sightline
