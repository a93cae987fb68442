#include "host/gpu.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace sightline::host {
namespace {

constexpr const char* no_driver =
    "no Vulkan driver was found; install your GPU's, or Mesa's lavapipe to render without a GPU";

VkBool32 pass_on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/, VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                         const VkDebugUtilsMessengerCallbackDataEXT* data, void* def) {
  static_cast<const GpuDef*>(def)->on_validation_message(data->pMessage);
  return VK_FALSE;
}

VkPhysicalDeviceProperties properties_of(VkPhysicalDevice device) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(device, &properties);
  return properties;
}

/// Lower is better.
std::ptrdiff_t rank_of(VkPhysicalDevice device) {
  constexpr std::array order{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                             VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU};
  return std::ranges::find(order, properties_of(device).deviceType) - order.begin();
}

uint32_t drawing_queue_family(VkPhysicalDevice device) {
  constexpr VkQueueFlags wanted = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
  std::array<VkQueueFamilyProperties, 32> families{};
  uint32_t count = families.size();
  vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
  for (uint32_t family = 0; family < count; ++family) {
    if ((families[family].queueFlags & wanted) == wanted) return family;
  }
  throw Error(ErrorCode::unsupported, std::string(properties_of(device).deviceName) + " has no queue that can draw");
}

}  // namespace

void check(VkResult result, const char* doing) {
  if (result >= VK_SUCCESS) return;
  throw Error(ErrorCode::device,
              std::string("Vulkan failed to ") + doing + " (VkResult " + std::to_string(result) + ")");
}

Gpu::Gpu(GpuDef def) : def_(std::move(def)) {
  create_instance();
  DeviceNeeds needs = choose_device();
  if (def_.adjust_needs) def_.adjust_needs(needs);
  features = needs.features;
  properties = properties_of(physical_device.handle);
  queue_family = drawing_queue_family(physical_device.handle);

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue_info{
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queue_family, 1, &priority};
  const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                .pNext = needs.feature_chain(),
                                .queueCreateInfoCount = 1,
                                .pQueueCreateInfos = &queue_info,
                                .enabledExtensionCount = uint32_t(needs.extensions.size()),
                                .ppEnabledExtensionNames = needs.extensions.data()};
  check(vkCreateDevice(physical_device.handle, &info, nullptr, &device), "make the device");
  cleanup_.add([this] { vkDestroyDevice(device, nullptr); });
  vkGetDeviceQueue(device, queue_family, 0, &queue);
}

void Gpu::create_instance() {
  const char* const layer = "VK_LAYER_KHRONOS_validation";
  const std::array extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_LAYER_SETTINGS_EXTENSION_NAME};
  const VkBool32 on = VK_TRUE;
  const std::array settings{
      VkLayerSettingEXT{layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on},
      VkLayerSettingEXT{layer, "syncval_shader_accesses_heuristic", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1, &on}};
  const VkLayerSettingsCreateInfoEXT layer_settings{VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, nullptr,
                                                    settings.size(), settings.data()};
  // The same version as the least that Sightline runs on, so that validation holds it to that.
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "sightline", .apiVersion = VK_API_VERSION_1_1};
  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  if (def_.on_validation_message) {
    info = {info.sType, &layer_settings, 0, &application, 1, &layer, extensions.size(), extensions.data()};
  }
  VkInstance& instance = physical_device.instance;
  const VkResult result = vkCreateInstance(&info, nullptr, &instance);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) throw Error(ErrorCode::unsupported, no_driver);
  check(result, result == VK_ERROR_LAYER_NOT_PRESENT ? "find the validation layer" : "start");
  cleanup_.add([instance] { vkDestroyInstance(instance, nullptr); });
  if (!def_.on_validation_message) return;

  const VkDebugUtilsMessengerCreateInfoEXT messenger_info{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = pass_on_message,
      .pUserData = &def_};
  const auto make =
      PFN_vkCreateDebugUtilsMessengerEXT(vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
  const auto destroy =
      PFN_vkDestroyDebugUtilsMessengerEXT(vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
  VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
  check(make(instance, &messenger_info, nullptr, &messenger), "listen to the validation layer");
  cleanup_.add([instance, messenger, destroy] { destroy(instance, messenger, nullptr); });
}

DeviceNeeds Gpu::choose_device() {
  std::vector<VkPhysicalDevice> devices(32);
  auto count = uint32_t(devices.size());
  if (vkEnumeratePhysicalDevices(physical_device.instance, &count, devices.data()) < VK_SUCCESS) count = 0;
  devices.resize(count);
  std::ranges::stable_sort(devices, {}, rank_of);

  std::optional<Error> first_refusal;
  for (const VkPhysicalDevice candidate : devices) {
    physical_device.handle = candidate;
    Result<DeviceNeeds> needs = device_needs(physical_device, def_.profile);
    if (needs) return std::move(needs).value();
    if (!first_refusal) first_refusal = needs.error();
  }
  throw first_refusal.value_or(Error(ErrorCode::unsupported, no_driver));
}

VkDeviceMemory Gpu::allocate(Cleanup& owner, const VkMemoryRequirements& requirements,
                             VkMemoryPropertyFlags flags) const {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical_device.handle, &memory);
  // Vulkan promises a device-local type for every image, and a mapped, coherent one for every buffer.
  uint32_t type = 0;
  while ((requirements.memoryTypeBits >> type & 1) == 0 || (memory.memoryTypes[type].propertyFlags & flags) != flags)
    ++type;
  return create(owner, vkAllocateMemory, vkFreeMemory,
                {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, requirements.size, type});
}

MappedBuffer Gpu::create_buffer(Cleanup& owner, VkDeviceSize bytes, VkBufferUsageFlags usage) const {
  const VkBuffer buffer =
      create(owner, vkCreateBuffer, vkDestroyBuffer, {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, bytes, usage});
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device, buffer, &requirements);
  const VkDeviceMemory memory =
      allocate(owner, requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  check(vkBindBufferMemory(device, buffer, memory, 0), "bind a buffer");
  void* address = nullptr;
  check(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &address), "map a buffer");
  return {buffer, {static_cast<std::byte*>(address), size_t(bytes)}};
}

Attachment Gpu::create_attachment(Cleanup& owner, VkFormat format, VkExtent2D extent, uint32_t layers,
                                  VkSampleCountFlagBits samples, VkImageUsageFlags usage) const {
  const VkImage image = create(owner, vkCreateImage, vkDestroyImage,
                               {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                nullptr,
                                0,
                                VK_IMAGE_TYPE_2D,
                                format,
                                {extent.width, extent.height, 1},
                                1,
                                layers,
                                samples,
                                VK_IMAGE_TILING_OPTIMAL,
                                usage});
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(device, image, &requirements);
  check(vkBindImageMemory(device, image, allocate(owner, requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0),
        "bind an image");
  const VkImageAspectFlags aspect = (usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0
                                        ? VK_IMAGE_ASPECT_DEPTH_BIT
                                        : VK_IMAGE_ASPECT_COLOR_BIT;
  return {image, create(owner, vkCreateImageView, vkDestroyImageView,
                        {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                         nullptr,
                         0,
                         image,
                         VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                         format,
                         {},
                         {aspect, 0, 1, 0, layers}})};
}

}  // namespace sightline::host
