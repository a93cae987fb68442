#include "gpu/image.hpp"

namespace sightline::gpu {

Image::Image(Device& device, const ImageDef& def) : def_(def) {
  const Functions& vk = device.vk;
  image_ = device.create(vk.CreateImage, vk.DestroyImage,
                         {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                          .imageType = VK_IMAGE_TYPE_2D,
                          .format = def.format,
                          .extent = {def.extent.width, def.extent.height, 1},
                          .mipLevels = def.mips,
                          .arrayLayers = def.layers,
                          .samples = def.samples,
                          .usage = def.usage});
  VkMemoryRequirements requirements;
  vk.GetImageMemoryRequirements(device.handle, *image_, &requirements);
  memory_ = device.allocate(requirements, Memory::device);
  check(vk.BindImageMemory(device.handle, *image_, *memory_, 0), "bind an image");
  view_ = device.create(vk.CreateImageView, vk.DestroyImageView,
                        {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                         .image = *image_,
                         .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                         .format = def.format,
                         .subresourceRange = whole()});
}

VkImageSubresourceRange Image::whole() const {
  const bool is_depth = (def_.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
  return {is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, def_.mips, 0, def_.layers};
}

}  // namespace sightline::gpu
