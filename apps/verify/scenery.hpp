// The pieces that the sets govern, on the GPU at full detail.
#pragma once

#include <map>

#include "verify/face.hpp"
#include "verify/pipelines.hpp"
#include "verify/queue.hpp"

namespace sightline::verify {

struct Draw {
  uint32_t piece = 0;
  uint32_t color = 0;
};

class Scenery {
 public:
  Scenery(const host::Gpu& gpu, const Pipelines& pipelines, Queue& queue, Inspector& inspector);

  /// Records the draws, inside a render pass. Their pieces must have the role `in_sets`.
  void draw(VkCommandBuffer commands, const Face& face, std::span<const Draw> draws) const;

 private:
  struct MeshRange {
    uint32_t first_index = 0;
    int32_t first_vertex = 0;
  };

  void load_meshes(Inspector& inspector);
  void load_cutouts(Queue& queue, Inspector& inspector);
  VkImageView upload_alpha(Queue& queue, VkExtent2D extent, std::span<const uint8_t> texels);
  VkDescriptorSet make_texture_set(VkImageView view, const PackContents::TextureUse& use);

  const host::Gpu& gpu_;
  const Pipelines& pipelines_;
  const PackContents& contents_;
  host::Cleanup cleanup_;
  VkBuffer vertices_ = VK_NULL_HANDLE;
  VkBuffer indices_ = VK_NULL_HANDLE;
  std::vector<MeshRange> meshes_;
  std::vector<VkDescriptorSet> texture_sets_;  ///< By material. Only cutouts use theirs.
  std::map<std::tuple<PackContents::Wrap, PackContents::Wrap, bool>, VkSampler> samplers_;
};

}  // namespace sightline::verify
