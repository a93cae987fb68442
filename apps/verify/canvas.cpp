#include "verify/canvas.hpp"

namespace sightline::verify {
namespace {

VkRect2D pixels_of(const TileRect& area) {
  const ivec2 first = area.first * int(tile_pixels);
  const glm::uvec2 size = (area.end - area.first) * int(tile_pixels);
  return {{first.x, first.y}, {size.x, size.y}};
}

}  // namespace

Canvas::Canvas(const host::Gpu& gpu, const Pipelines& pipelines, Queue& queue, uint32_t face_pixels, size_t tally_count)
    : pipelines_(pipelines), face_pixels_(face_pixels) {
  const auto attach = [&](VkFormat format, VkImageUsageFlags usage) {
    return gpu.create_attachment(cleanup_, format, {face_pixels, face_pixels}, 1, VK_SAMPLE_COUNT_1_BIT,
                                 usage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
  };
  color_ = attach(color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
  depth_ = attach(depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
  queue.run([&](VkCommandBuffer commands) {
    start_using(commands, color_.image, VK_IMAGE_ASPECT_COLOR_BIT);
    start_using(commands, depth_.image, VK_IMAGE_ASPECT_DEPTH_BIT);
  });
  const std::array views{color_.view, depth_.view};
  framebuffer_ = gpu.create(cleanup_, vkCreateFramebuffer, vkDestroyFramebuffer,
                            {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pipelines.render_pass, views.size(),
                             views.data(), face_pixels, face_pixels, 1});

  constexpr VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
  set_ = make_set(gpu, cleanup_, pipelines.compute_set_layout, {type, Pipelines::compute_buffers});
  const auto bind = [&](uint32_t binding, size_t bytes) {
    const host::MappedBuffer buffer =
        gpu.create_buffer(cleanup_, bytes, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    const VkDescriptorBufferInfo info{buffer.handle, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet write{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set_, binding, 0, 1, type, nullptr, &info};
    vkUpdateDescriptorSets(gpu.device, 1, &write, 0, nullptr);
    return buffer;
  };
  const size_t picture_bytes = sizeof(uint32_t) * face_pixels * face_pixels;
  colors_ = bind(0, picture_bytes);
  scratch_ = bind(1, picture_bytes);
  tallies_ = bind(2, sizeof(Tally) * tally_count);
  farthest_ = bind(3, picture_bytes / tile_pixels / tile_pixels);
}

void Canvas::begin_pass(VkCommandBuffer commands, const TileRect& area, Clear clear) const {
  const VkClearRect rect{pixels_of(area), 0, 1};
  const VkRenderPassBeginInfo begin{VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pipelines_.render_pass,
                                    framebuffer_, rect.rect};
  vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
  vkCmdSetScissor(commands, 0, 1, &rect.rect);
  const std::array<VkClearAttachment, 2> zeros{{{VK_IMAGE_ASPECT_COLOR_BIT}, {VK_IMAGE_ASPECT_DEPTH_BIT}}};
  if (clear != Clear::nothing) vkCmdClearAttachments(commands, clear == Clear::color ? 1 : 2, zeros.data(), 1, &rect);
}

void Canvas::end_pass(VkCommandBuffer commands) const {
  vkCmdEndRenderPass(commands);
  barrier(commands);
}

void Canvas::find_farthest(VkCommandBuffer commands) const {
  copy(commands, VK_IMAGE_ASPECT_DEPTH_BIT, whole(), scratch_.handle);
  dispatch(commands, pipelines_.farthest, whole(), 0);
}

void Canvas::count_colors(VkCommandBuffer commands) const {
  copy(commands, VK_IMAGE_ASPECT_COLOR_BIT, whole(), colors_.handle);
  dispatch(commands, pipelines_.count, whole(), 0);
}

void Canvas::count_field(VkCommandBuffer commands, const TileRect& area, uint32_t first_tally) const {
  copy(commands, VK_IMAGE_ASPECT_COLOR_BIT, area, scratch_.handle);
  dispatch(commands, pipelines_.count, area, first_tally);
}

void Canvas::copy(VkCommandBuffer commands, VkImageAspectFlags aspect, const TileRect& area, VkBuffer to) const {
  const auto [offset, extent] = pixels_of(area);
  const VkBufferImageCopy region{.bufferOffset = sizeof(uint32_t) * (offset.y * face_pixels_ + offset.x),
                                 .bufferRowLength = face_pixels_,
                                 .imageSubresource = {aspect, 0, 0, 1},
                                 .imageOffset = {offset.x, offset.y, 0},
                                 .imageExtent = {extent.width, extent.height, 1}};
  const VkImage image = aspect == VK_IMAGE_ASPECT_DEPTH_BIT ? depth_.image : color_.image;
  vkCmdCopyImageToBuffer(commands, image, VK_IMAGE_LAYOUT_GENERAL, to, 1, &region);
  barrier(commands);
}

void Canvas::dispatch(VkCommandBuffer commands, VkPipeline pipeline, const TileRect& area,
                      uint32_t first_field_tally) const {
  const CountConstants constants{area.first, area.end, face_pixels_, first_field_tally};
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.compute_layout, 0, 1, &set_, 0, nullptr);
  vkCmdPushConstants(commands, pipelines_.compute_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants, &constants);
  const glm::uvec2 groups = (glm::uvec2(area.end - area.first) + group_tiles - 1U) / group_tiles;
  vkCmdDispatch(commands, groups.x, groups.y, 1);
  barrier(commands);
}

}  // namespace sightline::verify
