#include "gpu/uploads.hpp"

#include <algorithm>

namespace sightline::gpu {
namespace {

constexpr VkDeviceSize block_bytes = 2 << 20;
/// Enough for the frames in flight of a world that is not loading.
constexpr size_t kept_blocks = 6;

/// The targets of `copies`, each once.
template <class Copy>
auto targets_of(const std::vector<Copy>& copies) {
  std::vector<decltype(Copy::target)> targets;
  for (const Copy& copy : copies) {
    if (std::ranges::count(targets, copy.target) == 0) targets.push_back(copy.target);
  }
  return targets;
}

}  // namespace

Uploads::Staged Uploads::stage(std::span<const std::byte> bytes) {
  if (blocks_.empty() || blocks_.back().frame != device_.frame() ||
      blocks_.back().used + bytes.size() > blocks_.back().buffer.size()) {
    const auto oldest_is_free = [&] { return !blocks_.empty() && device_.has_completed(blocks_.front().frame); };
    while (oldest_is_free() && (blocks_.size() > kept_blocks || blocks_.front().buffer.size() > block_bytes)) {
      blocks_.pop_front();
    }
    if (oldest_is_free() && bytes.size() <= block_bytes) {
      blocks_.push_back({std::move(blocks_.front().buffer)});
      blocks_.pop_front();
    } else {
      blocks_.push_back({Buffer(device_, 0, std::max<VkDeviceSize>(bytes.size(), block_bytes), Memory::upload)});
    }
    blocks_.back().frame = device_.frame();
  }
  Block& block = blocks_.back();
  std::ranges::copy(bytes, block.buffer.mapped().data() + block.used);
  bytes_ += bytes.size();
  // A copy to an image must start on a whole texel block.
  return {*block.buffer, std::exchange(block.used, block.used + divide_up(bytes.size(), 16) * 16)};
}

void Uploads::write(Buffer& target, VkDeviceSize offset, std::span<const std::byte> bytes) {
  // In parts, so that a large upload too can use the blocks that are kept.
  for (size_t done = 0; done < bytes.size(); done += block_bytes / 4) {
    const std::span part = bytes.subspan(done, std::min<size_t>(block_bytes / 4, bytes.size() - done));
    const Staged staged = stage(part);
    if (buffer_copies_.empty() || buffer_copies_.back().source != staged.buffer ||
        buffer_copies_.back().target != &target) {
      buffer_copies_.push_back({staged.buffer, &target, 0});
    }
    ++buffer_copies_.back().region_count;
    regions_.push_back({staged.offset, offset + done, part.size()});
  }
}

void Uploads::write(Image& target, uint32_t layer, uint32_t mip, std::span<const std::byte> texels) {
  const Staged staged = stage(texels);
  const VkExtent2D extent = target.def().extent;
  image_copies_.push_back(
      {staged.buffer,
       &target,
       {.bufferOffset = staged.offset,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, mip, layer, 1},
        .imageExtent = {std::max(extent.width >> mip, 1U), std::max(extent.height >> mip, 1U), 1}}});
}

void Uploads::record(Recorder& recorder) {
  const std::vector<Image*> images = targets_of(image_copies_);
  for (Buffer* buffer : targets_of(buffer_copies_)) recorder.use(*buffer, copy_write);
  for (Image* image : images) recorder.use(*image, copy_write, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  recorder.barrier();

  const VkBufferCopy* regions = regions_.data();
  for (const auto& [source, target, region_count] : buffer_copies_) {
    recorder.vk.CmdCopyBuffer(recorder.commands, source, **target, region_count, regions);
    regions += region_count;
  }
  for (const auto& [source, target, region] : image_copies_) {
    recorder.vk.CmdCopyBufferToImage(recorder.commands, source, **target, target->layout, 1, &region);
  }
  for (Image* image : images) recorder.use(*image, fragment_read, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);

  buffer_copies_.clear();
  regions_.clear();
  image_copies_.clear();
  bytes_ = 0;
}

}  // namespace sightline::gpu
