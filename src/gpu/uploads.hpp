// Gathers a frame's uploads, and records them behind one barrier.
#pragma once

#include "gpu/recorder.hpp"

namespace sightline::gpu {

/// The uploads of one frame must not overlap. Their targets must stay in place until record().
class Uploads {
 public:
  explicit Uploads(Device& device) : device_(device) {}

  void write(Buffer& target, VkDeviceSize offset, std::span<const std::byte> bytes);
  /// Writes elements from number `first` on.
  template <class T>
  void write_items(Buffer& target, size_t first, std::span<const T> items) {
    write(target, first * sizeof(T), std::as_bytes(items));
  }
  /// Writes one whole mip of one layer.
  void write(Image& target, uint32_t layer, uint32_t mip, std::span<const std::byte> texels);

  /// What has been written since the last record().
  uint64_t bytes() const { return bytes_; }
  /// Leaves the images ready for fragment shaders.
  void record(Recorder& recorder);

 private:
  struct Block {
    Buffer buffer;
    uint64_t frame = 0;
    VkDeviceSize used = 0;
  };
  struct Staged {
    VkBuffer buffer;
    VkDeviceSize offset;
  };
  /// Consecutive `regions_` that one command can copy.
  struct BufferCopy {
    VkBuffer source;
    Buffer* target;
    uint32_t region_count;
  };
  struct ImageCopy {
    VkBuffer source;
    Image* target;
    VkBufferImageCopy region;
  };

  Staged stage(std::span<const std::byte> bytes);

  Device& device_;
  std::deque<Block> blocks_;  ///< Oldest first.
  std::vector<BufferCopy> buffer_copies_;
  std::vector<VkBufferCopy> regions_;
  std::vector<ImageCopy> image_copies_;
  uint64_t bytes_ = 0;
};

}  // namespace sightline::gpu
