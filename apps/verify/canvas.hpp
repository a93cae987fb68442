// The picture of one face, and the compute passes that read it.
#pragma once

#include "verify/face.hpp"
#include "verify/pipelines.hpp"
#include "verify/queue.hpp"

namespace sightline::verify {

class Canvas {
 public:
  Canvas(const host::Gpu& gpu, const Pipelines& pipelines, Queue& queue, uint32_t face_pixels, size_t tally_count);

  enum class Clear { nothing, color, color_and_depth };

  TileRect whole() const { return {ivec2(0), ivec2(int(face_pixels_ / tile_pixels))}; }
  void begin_pass(VkCommandBuffer commands, const TileRect& area, Clear clear) const;
  void end_pass(VkCommandBuffer commands) const;

  void find_farthest(VkCommandBuffer commands) const;
  /// Keeps the picture as colors(), and adds it to the tallies.
  void count_colors(VkCommandBuffer commands) const;
  /// Takes the picture for a bit field, whose bit 0 stands for `first_tally`. The colours must have been counted.
  void count_field(VkCommandBuffer commands, const TileRect& area, uint32_t first_tally) const;

  // The host may touch these while no commands run.

  std::span<Tally> tallies() const { return rows_of<Tally>(tallies_); }
  std::span<const float> farthest() const { return rows_of<float>(farthest_); }
  /// The tally of each pixel's nearest opaque piece, with `wrong_bit`.
  std::span<const uint32_t> colors() const { return rows_of<uint32_t>(colors_); }

 private:
  void copy(VkCommandBuffer commands, VkImageAspectFlags aspect, const TileRect& area, VkBuffer to) const;
  void dispatch(VkCommandBuffer commands, VkPipeline pipeline, const TileRect& area, uint32_t first_field_tally) const;

  const Pipelines& pipelines_;
  uint32_t face_pixels_;
  host::Cleanup cleanup_;
  host::Attachment color_;
  host::Attachment depth_;
  VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
  host::MappedBuffer colors_;
  host::MappedBuffer scratch_;
  host::MappedBuffer tallies_;
  host::MappedBuffer farthest_;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
};

}  // namespace sightline::verify
