#include "render/scene/geometry_pool.hpp"

namespace sightline::render {
namespace {

using shared::overflow_index_count;
using shared::VertexAttributes;

constexpr VkBufferUsageFlags vertex_usage = gpu::storage | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;

void grow(gpu::Buffer& buffer, VkDeviceSize bytes, gpu::Recorder& recorder) {
  if (bytes <= buffer.size()) return;
  gpu::Buffer larger = buffer.larger(bytes);
  recorder.copy(buffer, larger, buffer.size());
  buffer = std::move(larger);
}

/// Adds a second copy of the triangles, wound the other way.
pack::PageStreams with_reversed_indices(pack::PageStreams streams) {
  std::vector<uint16_t>& indices = streams.indices;
  const size_t count = indices.size();
  indices.reserve(2 * count);
  for (size_t i = 0; i < count; i += 3) indices.insert(indices.end(), {indices[i], indices[i + 2], indices[i + 1]});
  return streams;
}

}  // namespace

// An overflow draw fetches as many vertices as it has indices, and ignores them.
GeometryPool::GeometryPool(gpu::Device& device, world::State& world, gpu::Uploads& uploads)
    : positions(device, vertex_usage, overflow_index_count * sizeof(vec3)),
      attributes(device, vertex_usage, overflow_index_count * sizeof(VertexAttributes)),
      indices(device, gpu::storage | VK_BUFFER_USAGE_INDEX_BUFFER_BIT, overflow_index_count * sizeof(uint16_t)),
      world_(world),
      uploads_(uploads),
      vertex_space_(device.features.max_storage_buffer_bytes / sizeof(VertexAttributes)),
      index_space_(device.features.max_storage_buffer_bytes / sizeof(uint16_t)) {
  index_space_.allocate(overflow_index_count);
}

void GeometryPool::update(gpu::Recorder& recorder) {
  if (!std::exchange(has_counting_indices_, true)) write_overflow_indices<uint16_t>(indices, uploads_);
  pages.grow_to(world_.scene.meshes.pages.size());
  packs_.follow(
      world_, [&](const Holding& holding) { release(holding); },
      [&](Holding& holding, const world::OpenPack& pack) { fill(holding, pack); });
  grow(positions, vertex_space_.extent() * sizeof(vec3), recorder);
  grow(attributes, vertex_space_.extent() * sizeof(VertexAttributes), recorder);
  grow(indices, index_space_.extent() * sizeof(uint16_t), recorder);
  packs_.fetch(uploads_);
}

uint64_t GeometryPool::resident_bytes() const {
  return vertex_space_.used() * (sizeof(vec3) + sizeof(VertexAttributes)) + index_space_.used() * sizeof(uint16_t);
}

void GeometryPool::fill(Holding& holding, const world::OpenPack& pack) {
  const auto& stored = world_.scene.meshes.pages;
  uint64_t vertex_count = 0;
  uint64_t index_count = 0;
  for (const world::MeshRanges& lists : pack.mesh_lists) {
    for (uint32_t row = lists.pages.first; row < lists.pages.end(); ++row) {
      holding.pages.emplace_back(
          row, shared::Page{uint32_t(vertex_count), uint32_t(index_count), stored[row].triangle_count()});
      vertex_count += stored[row].vertex_count();
      index_count += uint64_t{6} * stored[row].triangle_count();
    }
  }
  const auto allocate = [&](RangeAllocator& space, uint64_t count, const char* what) {
    if (const auto range = space.allocate(std::min<uint64_t>(count, no_index))) return *range;
    fail(ErrorCode::limit, "{}: the pack has {} {}, and this device has room for {} more", pack.reader->name(), count,
         what, space.capacity() - space.used());
  };
  holding.vertices = allocate(vertex_space_, vertex_count, "vertices");
  holding.indices = allocate(index_space_, index_count, "indices");

  holding.fetcher.emplace(
      world::Fetcher<pack::PageStreams>::Def{.run_task = world_.run_task,
                                             .max_pending = 64,
                                             .reader_of =
                                                 [&, reader = pack.reader](uint32_t number) {
                                                   return [reader, page = stored[holding.pages[number].first]] {
                                                     return with_reversed_indices(read_page(*reader, page));
                                                   };
                                                 },
                                             .take =
                                                 [&, this](uint32_t number, const pack::PageStreams& streams) {
                                                   auto [row, place] = holding.pages[number];
                                                   place.first_vertex += holding.vertices.first;
                                                   place.first_index += holding.indices.first;
                                                   upload(row, place, streams);
                                                 },
                                             .report_failure = world_.failed_read_reporter(holding.handle)});
  for (uint32_t number = 0; number < holding.pages.size(); ++number) holding.fetcher->want(number);
}

void GeometryPool::release(const Holding& holding) {
  vertex_space_.free(holding.vertices);
  index_space_.free(holding.indices);
  for (const auto& [row, place] : holding.pages) pages.edit(row) = {};
}

void GeometryPool::upload(uint32_t row, const shared::Page& place, const pack::PageStreams& streams) {
  uploads_.write_items<vec3>(positions, place.first_vertex, streams.positions);
  uploads_.write_items<VertexAttributes>(attributes, place.first_vertex, streams.attributes);
  uploads_.write_items<uint16_t>(indices, place.first_index, streams.indices);
  pages.edit(row) = place;
}

}  // namespace sightline::render
