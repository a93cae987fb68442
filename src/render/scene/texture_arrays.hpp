// The textures of all packs, in arrays by size and format that are all bound at once.
#pragma once

#include <map>

#include "render/layouts.hpp"
#include "render/scene/per_pack.hpp"
#include "world/fetcher.hpp"

namespace sightline::render {

class TextureArrays {
 public:
  TextureArrays(const Layouts& layouts, world::State& world, gpu::Uploads& uploads);

  /// Makes arrays for new packs, uploads what has been read, and marks the materials that have all their textures.
  void update(gpu::Recorder& recorder);
  bool settled() const { return packs_.settled(); }
  uint64_t resident_bytes() const;
  VkDescriptorSet descriptor_set() const { return *set_; }

 private:
  using Mips = std::vector<std::vector<std::byte>>;

  struct Layer {
    gpu::Image* array = nullptr;
    uint32_t number = 0;
    bool resident = false;
    std::vector<uint32_t> materials;  ///< The rows of those that use it.
  };
  struct Holding {
    Pack handle;
    std::list<gpu::Image> arrays;
    std::vector<Layer> layers;  ///< By texture.
    /// An array has a descriptor for each way in which it is sampled.
    std::map<std::pair<const gpu::Image*, world::Sampling>, uint32_t> descriptors;
    std::optional<world::Fetcher<Mips>> fetcher;
    uint64_t bytes = 0;
  };

  void fill(Holding& holding, const world::OpenPack& pack, gpu::Recorder& recorder);
  void make_arrays(Holding& holding, const world::OpenPack& pack);
  void release(const Holding& holding);
  uint32_t descriptor_of(Holding& holding, const gpu::Image& array, world::Sampling sampling);
  VkDescriptorImageInfo describe(const gpu::Image& array, world::Sampling sampling);
  void upload(Holding& holding, uint32_t texture, const Mips& mips);
  void mark_if_resident(const Holding& holding, uint32_t material);

  gpu::Device& device_;
  world::State& world_;
  gpu::Uploads& uploads_;
  std::map<world::Sampling, gpu::Owned<VkSampler>> samplers_;
  gpu::Image unused_;  ///< For the descriptors that no array has.
  std::vector<VkDescriptorImageInfo> descriptors_;
  bool descriptors_changed_ = true;
  gpu::DescriptorSet set_;
  PerPack<Holding> packs_;
};

}  // namespace sightline::render
