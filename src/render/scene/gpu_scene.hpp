// The GPU's copy of a world: everything in descriptor sets 0 and 2.
#pragma once

#include "render/cull/viewpoint.hpp"
#include "render/scene/geometry_pool.hpp"
#include "render/scene/mirror.hpp"
#include "render/scene/texture_arrays.hpp"

namespace sightline::render {

class GpuScene {
 public:
  GpuScene(const Layouts& layouts, world::State& world, gpu::Uploads& uploads);

  /// Brings the tables, the geometry and the textures up to date.
  void update(gpu::Recorder& recorder);
  /// `uses_sets` tells whether the candidates came from baked sets, whose cell-to-cell data then holds too.
  void write_frame(const Viewpoint& viewpoint, const RenderSettings& settings, bool uses_sets,
                   const ivec3& merged_block);
  void write_candidates(const world::CandidateList& list);
  /// Declares that the rest of the frame reads it all.
  void declare_reads(gpu::Recorder& recorder);

  bool settled() const { return geometry.settled() && textures.settled(); }
  VkDescriptorSet descriptor_set() const { return *set_; }

  GeometryPool geometry;
  TextureArrays textures;
  gpu::Buffer candidates;

 private:
  std::array<gpu::Buffer*, 14> buffers();
  void write_hidden_space(const world::HiddenSpace& space, const dvec3& camera, shared::Frame& frame);

  world::State& world_;
  gpu::Uploads& uploads_;
  gpu::Buffer frame_;
  Mirror instances_, districts_, meshes_, levels_, clusters_, groups_, materials_, texture_uses_, pages_;
  gpu::Buffer voxel_words_;
  gpu::DescriptorSet set_;

  // What the buffers hold.
  uint64_t candidates_version_ = 0;
  Pack covered_pack_;
  uint64_t seen_version_ = 0;
};

}  // namespace sightline::render
