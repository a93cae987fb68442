#include "host/target.hpp"

#include <array>
#include <cstring>

namespace sightline::host {
namespace {

constexpr VkFormat color_format = VK_FORMAT_R8G8B8A8_SRGB;
constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
constexpr VkImageLayout color_layout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
constexpr VkImageLayout depth_layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
constexpr VkImageLayout copy_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;

// The multisampled attachments are never stored, so a tiled GPU keeps them on the chip.
VkRenderPass make_render_pass(const Gpu& gpu, Cleanup& owner, const TargetDef& def) {
  constexpr VkAttachmentLoadOp no_load = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  constexpr VkAttachmentStoreOp no_store = VK_ATTACHMENT_STORE_OP_DONT_CARE;
  const std::array<VkAttachmentDescription, 3> attachments{{
      {0, color_format, def.samples, VK_ATTACHMENT_LOAD_OP_CLEAR, no_store, no_load, no_store, {}, color_layout},
      {0, depth_format, def.samples, VK_ATTACHMENT_LOAD_OP_CLEAR, no_store, no_load, no_store, {}, depth_layout},
      {0,
       color_format,
       VK_SAMPLE_COUNT_1_BIT,
       no_load,
       VK_ATTACHMENT_STORE_OP_STORE,
       no_load,
       no_store,
       {},
       copy_layout},
  }};
  const VkAttachmentReference color{0, color_layout};
  const VkAttachmentReference depth{1, depth_layout};
  const VkAttachmentReference resolved{2, color_layout};
  const VkSubpassDescription subpass{.colorAttachmentCount = 1,
                                     .pColorAttachments = &color,
                                     .pResolveAttachments = &resolved,
                                     .pDepthStencilAttachment = &depth};

  constexpr VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
                                           VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                           VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
  constexpr VkAccessFlags writes = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
  const std::array<VkSubpassDependency, 2> dependencies{{
      {VK_SUBPASS_EXTERNAL, 0, drawing | VK_PIPELINE_STAGE_TRANSFER_BIT, drawing, writes, writes},
      {0, VK_SUBPASS_EXTERNAL, drawing, VK_PIPELINE_STAGE_TRANSFER_BIT, writes, VK_ACCESS_TRANSFER_READ_BIT},
  }};
  const uint32_t both_eyes = 3;
  const VkRenderPassMultiviewCreateInfo stereo{
      VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO, nullptr, 1, &both_eyes, 0, nullptr, 1, &both_eyes};
  return gpu.create(owner, vkCreateRenderPass, vkDestroyRenderPass,
                    {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, def.view_count > 1 ? &stereo : nullptr, 0,
                     attachments.size(), attachments.data(), 1, &subpass, dependencies.size(), dependencies.data()});
}

}  // namespace

Target::Target(const Gpu& gpu, VkExtent2D extent, uint32_t view_count)
    : extent_(extent), def_{.view_count = view_count} {
  const VkPhysicalDeviceLimits& limits = gpu.properties.limits;
  if (extent.width > limits.maxFramebufferWidth || extent.height > limits.maxFramebufferHeight) {
    throw Error(ErrorCode::limit, "the picture is too large: this device draws at most " +
                                      std::to_string(limits.maxFramebufferWidth) + "x" +
                                      std::to_string(limits.maxFramebufferHeight));
  }
  def_.render_pass = make_render_pass(gpu, cleanup_, def_);
  const auto attach = [&](VkFormat format, VkSampleCountFlagBits samples, VkImageUsageFlags usage) {
    return gpu.create_attachment(cleanup_, format, extent, view_count, samples, usage);
  };
  constexpr VkImageUsageFlags transient = VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
  const Attachment resolved = attach(color_format, VK_SAMPLE_COUNT_1_BIT,
                                     VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
  const std::array views{
      attach(color_format, def_.samples, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | transient).view,
      attach(depth_format, def_.samples, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | transient).view, resolved.view};
  resolved_ = resolved.image;
  framebuffer_ = gpu.create(cleanup_, vkCreateFramebuffer, vkDestroyFramebuffer,
                            {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, def_.render_pass, views.size(),
                             views.data(), extent.width, extent.height, 1});
  copy_ = gpu.create_buffer(cleanup_, sizeof(uint32_t) * extent.width * extent.height * view_count,
                            VK_BUFFER_USAGE_TRANSFER_DST_BIT);
}

void Target::begin_pass(VkCommandBuffer commands, const Vec3& background) const {
  const std::array clears{VkClearValue{.color = {{background[0], background[1], background[2], 1}}},
                          VkClearValue{.depthStencil = {0, 0}}};
  const VkRenderPassBeginInfo begin{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                    nullptr,
                                    def_.render_pass,
                                    framebuffer_,
                                    {{}, extent_},
                                    clears.size(),
                                    clears.data()};
  vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
}

void Target::record_copy(VkCommandBuffer commands) const {
  const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, def_.view_count},
                                 .imageExtent = {extent_.width, extent_.height, 1}};
  vkCmdCopyImageToBuffer(commands, resolved_, copy_layout, copy_.handle, 1, &region);
  const VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, nullptr,
                       0, nullptr);
}

Picture Target::picture(uint32_t view) const {
  Picture picture{extent_.width, extent_.height, std::vector<uint32_t>(size_t(extent_.width) * extent_.height)};
  const size_t bytes = picture.pixels.size() * sizeof(uint32_t);
  std::memcpy(picture.pixels.data(), copy_.bytes.data() + view * bytes, bytes);
  return picture;
}

}  // namespace sightline::host
