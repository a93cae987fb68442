#include "gpu/descriptors.hpp"

#include <algorithm>

namespace sightline::gpu {
namespace {

std::vector<VkDescriptorSetLayoutBinding> bindings_of(const SetShape& shape) {
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  const auto add = [&](VkDescriptorType type, uint32_t count) {
    bindings.push_back({uint32_t(bindings.size()), type, count, shape.stages});
  };
  for (uint32_t i = 0; i < shape.uniform_buffers; ++i) add(VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1);
  for (uint32_t i = 0; i < shape.storage_buffers; ++i) add(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1);
  if (shape.images > 0) add(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, shape.images);
  return bindings;
}

}  // namespace

SetLayout::SetLayout(Device& owner, const SetShape& set_shape) : device(owner), shape(set_shape) {
  const auto bindings = bindings_of(shape);
  handle = device.create(device.vk.CreateDescriptorSetLayout, device.vk.DestroyDescriptorSetLayout,
                         {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                          .bindingCount = uint32_t(bindings.size()),
                          .pBindings = bindings.data()});
}

void DescriptorSet::replace(std::span<Buffer* const> buffers, std::span<const VkDescriptorImageInfo> images) {
  Device& device = layout_.device;
  const auto bindings = bindings_of(layout_.shape);
  std::vector<VkDescriptorPoolSize> sizes;
  sizes.reserve(bindings.size());
  for (const auto& binding : bindings) sizes.push_back({binding.descriptorType, binding.descriptorCount});
  pool_ = device.create(device.vk.CreateDescriptorPool, device.vk.DestroyDescriptorPool,
                        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                         .maxSets = 1,
                         .poolSizeCount = uint32_t(sizes.size()),
                         .pPoolSizes = sizes.data()});
  const VkDescriptorSetLayout layout = *layout_.handle;
  const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, *pool_, 1, &layout};
  check(device.vk.AllocateDescriptorSets(device.handle, &info, &set_), "make a descriptor set");

  std::vector<VkDescriptorBufferInfo> wholes;
  serials_.clear();
  for (const Buffer* buffer : buffers) {
    wholes.push_back({**buffer, 0, VK_WHOLE_SIZE});
    serials_.push_back(buffer->serial());
  }
  std::vector<VkWriteDescriptorSet> writes;
  writes.reserve(bindings.size());
  for (const auto& binding : bindings) {
    writes.push_back({VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set_, binding.binding, 0,
                      binding.descriptorCount, binding.descriptorType, images.data(), wholes.data() + binding.binding});
  }
  device.vk.UpdateDescriptorSets(device.handle, writes.size(), writes.data(), 0, nullptr);
}

void DescriptorSet::follow(std::span<Buffer* const> buffers) {
  if (!std::ranges::equal(buffers, serials_, {}, &Buffer::serial)) replace(buffers, {});
}

}  // namespace sightline::gpu
