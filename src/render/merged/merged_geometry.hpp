// The merged path: gathers a draw list's clusters into one vertex buffer and one index list. See records.h.
#pragma once

#include "render/cull/draw_list.hpp"
#include "render/merged/records.h"

namespace sightline::render {

class MergedGeometry {
 public:
  MergedGeometry(const Layouts& layouts, uint32_t vertex_capacity);

  /// Forgets all vertices if the camera has gone far from their origin, or if rows now mean other clusters.
  void plan(const dvec3& camera, uint64_t packs_version, gpu::Uploads& uploads);
  const ivec3& origin_block() const { return origin_block_; }

  /// Follows the list's own record().
  void record(gpu::Recorder& recorder, DrawList& list);

  /// Whether a list of this tally would fit with room to spare.
  bool fits_easily(const uvec4& tally) const;
  /// 1, or 2 if the class may not fit.
  uint32_t draw_count(const DrawList& list, uint32_t material_class) const;
  /// With `as_multi_draw`, two draws are recorded as one command.
  void draw(VkCommandBuffer commands, const DrawList& list, uint32_t material_class, bool as_multi_draw) const;

 private:
  const Layouts& layouts_;
  shared::MergedPass pass_;
  gpu::Owned<VkPipeline> find_, expand_;
  gpu::Buffer table_, places_, positions_, attributes_, tags_, indices_;
  gpu::DescriptorSet set_;
  ivec3 origin_block_{0};
  uint64_t packs_version_ = 0;
};

}  // namespace sightline::render
