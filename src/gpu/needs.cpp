#include <algorithm>
#include <string_view>

#include "base/error.hpp"
#include "gpu/device.hpp"

namespace sightline {
namespace {

/// The passes bind this many to one shader at most.
constexpr uint32_t storage_buffers_needed = 25;
constexpr uint32_t texture_descriptors_wanted = 256;

bool renders_in_tiles(const VkPhysicalDeviceProperties& properties) {
  constexpr std::array<uint32_t, 5> vendors{0x5143 /* Qualcomm */, 0x13b5 /* Arm */, 0x1010 /* Imagination */,
                                            0x106b /* Apple */, 0x14e4 /* Broadcom */};
  return std::ranges::count(vendors, properties.vendorID) > 0;
}

std::vector<VkExtensionProperties> list_extensions(const PhysicalDevice& physical) {
  const auto enumerate = SIGHTLINE_INSTANCE_FUNCTION(physical, vkEnumerateDeviceExtensionProperties);
  uint32_t count = 0;
  gpu::check(enumerate(physical.handle, nullptr, &count, nullptr), "list extensions");
  std::vector<VkExtensionProperties> extensions(count);
  gpu::check(enumerate(physical.handle, nullptr, &count, extensions.data()), "list extensions");
  return extensions;
}

DeviceFeatures find_features(const PhysicalDevice& physical, const VkPhysicalDeviceProperties& properties) {
  const std::vector<VkExtensionProperties> extensions = list_extensions(physical);
  const auto has_extension = [&](std::string_view name) {
    return std::ranges::any_of(extensions, [&](const auto& extension) { return name == extension.extensionName; });
  };
  const auto require = [&](bool present, const char* what) {
    if (!present) fail(ErrorCode::unsupported, "{} lacks {}, which Sightline needs", properties.deviceName, what);
  };
  const VkPhysicalDeviceLimits& limits = properties.limits;
  require(properties.apiVersion >= VK_API_VERSION_1_1, "Vulkan 1.1");
  require(has_extension(VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME), VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME);
  require(limits.maxPerStageDescriptorStorageBuffers >= storage_buffers_needed, "25 storage buffers a shader");

  DeviceNeeds offered;
  offered.feature_chain();
  SIGHTLINE_INSTANCE_FUNCTION(physical, vkGetPhysicalDeviceFeatures2)(physical.handle, &offered.core);
  const VkPhysicalDeviceFeatures& core = offered.core.features;
  require(core.drawIndirectFirstInstance, "drawIndirectFirstInstance");
  require(core.shaderSampledImageArrayDynamicIndexing && offered.indexing.shaderSampledImageArrayNonUniformIndexing,
          "non-uniform indexing of textures");
  return {.multi_draw_indirect = core.multiDrawIndirect == VK_TRUE,
          .draw_indirect_count = core.multiDrawIndirect && has_extension(VK_KHR_DRAW_INDIRECT_COUNT_EXTENSION_NAME),
          .tiled = renders_in_tiles(properties),
          .max_anisotropy = core.samplerAnisotropy ? std::min(limits.maxSamplerAnisotropy, 4.F) : 1,
          .max_storage_buffer_bytes = std::min(limits.maxStorageBufferRange, 1U << 30),
          .max_array_layers = std::min(limits.maxImageArrayLayers, 2048U),
          .max_texture_descriptors = std::min({limits.maxPerStageDescriptorSamplers,
                                               limits.maxPerStageDescriptorSampledImages, texture_descriptors_wanted}),
          .max_sub_draws = limits.maxDrawIndirectCount};
}

}  // namespace

Result<DeviceNeeds> device_needs(const PhysicalDevice& physical_device, Profile profile) {
  return guarded([&] {
    VkPhysicalDeviceProperties properties;
    SIGHTLINE_INSTANCE_FUNCTION(physical_device, vkGetPhysicalDeviceProperties)(physical_device.handle, &properties);
    DeviceNeeds needs{.features = find_features(physical_device, properties)};
    DeviceFeatures& features = needs.features;
    if (profile == Profile::quest2) {
      features.draw_indirect_count = false;
      features.tiled = true;
      features.max_storage_buffer_bytes = std::min(features.max_storage_buffer_bytes, 128U << 20);
    }

    needs.extensions = {VK_EXT_DESCRIPTOR_INDEXING_EXTENSION_NAME};
    if (features.draw_indirect_count) needs.extensions.push_back(VK_KHR_DRAW_INDIRECT_COUNT_EXTENSION_NAME);
    needs.core.features.multiDrawIndirect = features.multi_draw_indirect;
    needs.core.features.drawIndirectFirstInstance = VK_TRUE;
    needs.core.features.samplerAnisotropy = features.max_anisotropy > 1;
    needs.core.features.shaderSampledImageArrayDynamicIndexing = VK_TRUE;
    needs.multiview.multiview = VK_TRUE;  // Every Vulkan 1.1 device has it.
    needs.indexing.shaderSampledImageArrayNonUniformIndexing = VK_TRUE;
    return needs;
  });
}

}  // namespace sightline
