// The vertices and indices of all packs, in three buffers.
#pragma once

#include <numeric>

#include "pack/geometry_page.hpp"
#include "render/records.h"
#include "render/scene/per_pack.hpp"
#include "world/fetcher.hpp"

namespace sightline::render {

/// An index buffer that overflow draws use starts with indices that count up from 0.
template <class Index>
void write_overflow_indices(gpu::Buffer& indices, gpu::Uploads& uploads) {
  std::array<Index, shared::overflow_index_count> counting{};
  std::iota(counting.begin(), counting.end(), 0);
  uploads.write_items<Index>(indices, 0, counting);
}

class GeometryPool {
 public:
  GeometryPool(gpu::Device& device, world::State& world, gpu::Uploads& uploads);

  /// Makes room for the pages of new packs, and uploads those that have been read.
  void update(gpu::Recorder& recorder);
  bool settled() const { return packs_.settled(); }
  uint64_t resident_bytes() const;

  gpu::Buffer positions;
  gpu::Buffer attributes;
  gpu::Buffer indices;               ///< 16 bits each.
  world::Table<shared::Page> pages;  ///< Beside the world's table of pages.

 private:
  struct Holding {
    Pack handle;
    Range vertices;
    Range indices;
    std::vector<std::pair<uint32_t, shared::Page>> pages;  ///< Each one's row, and its place once it is read.
    std::optional<world::Fetcher<pack::PageStreams>> fetcher;
  };

  void fill(Holding& holding, const world::OpenPack& pack);
  void release(const Holding& holding);
  void upload(uint32_t row, const shared::Page& place, const pack::PageStreams& streams);

  world::State& world_;
  gpu::Uploads& uploads_;
  RangeAllocator vertex_space_;
  RangeAllocator index_space_;
  PerPack<Holding> packs_;
  bool has_counting_indices_ = false;
};

}  // namespace sightline::render
