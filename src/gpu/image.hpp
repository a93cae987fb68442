#pragma once

#include "gpu/buffer.hpp"

namespace sightline::gpu {

struct ImageDef {
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkExtent2D extent{1, 1};
  uint32_t layers = 1;
  uint32_t mips = 1;
  VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
  VkImageUsageFlags usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
};

/// A 2D array image with a view of all of it. All its layers share one layout.
class Image {
 public:
  Image(Device& device, const ImageDef& def);

  VkImage operator*() const { return *image_; }
  VkImageView view() const { return *view_; }
  const ImageDef& def() const { return def_; }
  VkImageSubresourceRange whole() const;

  History history;
  VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;

 private:
  ImageDef def_;
  Owned<VkDeviceMemory> memory_;
  Owned<VkImage> image_;
  Owned<VkImageView> view_;
};

}  // namespace sightline::gpu
