#include "verify/queue.hpp"

namespace sightline::verify {
namespace {

using host::check;

constexpr VkPipelineStageFlags all_stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
constexpr VkAccessFlags all_access = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

}  // namespace

Queue::Queue(const host::Gpu& gpu)
    : gpu_(gpu),
      pool_(gpu.create(cleanup_, vkCreateCommandPool, vkDestroyCommandPool,
                       {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, gpu.queue_family})) {
  const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                         VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  check(vkAllocateCommandBuffers(gpu.device, &info, &commands_), "make a command buffer");
}

void Queue::run(const std::function<void(VkCommandBuffer)>& record) {
  check(vkResetCommandPool(gpu_.device, pool_, 0), "reset a command pool");
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                       VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(commands_, &begin), "begin a command buffer");
  record(commands_);
  barrier(commands_);
  check(vkEndCommandBuffer(commands_), "end a command buffer");
  const VkSubmitInfo info{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
  check(vkQueueSubmit(gpu_.queue, 1, &info, VK_NULL_HANDLE), "submit commands");
  check(vkQueueWaitIdle(gpu_.queue), "finish commands");
}

void barrier(VkCommandBuffer commands) {
  const VkMemoryBarrier memory{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT, all_access};
  vkCmdPipelineBarrier(commands, all_stages, all_stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory, 0, nullptr, 0,
                       nullptr);
}

void start_using(VkCommandBuffer commands, VkImage image, VkImageAspectFlags aspect) {
  const VkImageMemoryBarrier change{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = all_access,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .image = image,
                                    .subresourceRange = {aspect, 0, 1, 0, 1}};
  vkCmdPipelineBarrier(commands, all_stages, all_stages, 0, 0, nullptr, 0, nullptr, 1, &change);
}

VkDescriptorSet make_set(const host::Gpu& gpu, host::Cleanup& owner, VkDescriptorSetLayout layout,
                         VkDescriptorPoolSize size) {
  const VkDescriptorPool pool = gpu.create(owner, vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                           {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size});
  const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1, &layout};
  VkDescriptorSet set = VK_NULL_HANDLE;
  check(vkAllocateDescriptorSets(gpu.device, &info, &set), "make a descriptor set");
  return set;
}

}  // namespace sightline::verify
