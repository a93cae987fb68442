#include "pack/geometry_page.hpp"

#include <meshoptimizer.h>

namespace sightline::pack {
namespace {

constexpr uint32_t max_page_triangles = 1U << 20;

template <class Vertex>
std::vector<uint8_t> encode_vertices(const std::vector<Vertex>& vertices) {
  // The version is named, so that a newer meshoptimizer writes the same format.
  constexpr int level = 2;
  constexpr int version = 1;
  std::vector<uint8_t> bytes(meshopt_encodeVertexBufferBound(vertices.size(), sizeof(Vertex)));
  bytes.resize(meshopt_encodeVertexBufferLevel(bytes.data(), bytes.size(), vertices.data(), vertices.size(),
                                               sizeof(Vertex), level, version));
  return bytes;
}

template <class Vertex>
bool decode_vertices(std::span<const uint8_t> bytes, size_t count, std::vector<Vertex>& vertices) {
  vertices.resize(count);
  return meshopt_decodeVertexBuffer(vertices.data(), count, sizeof(Vertex), bytes.data(), bytes.size()) == 0;
}

}  // namespace

Compressed encode_page(const PageStreams& streams) {
  GeometryPageT page;
  page.positions = encode_vertices(streams.positions);
  page.attributes = encode_vertices(streams.attributes);
  page.indices.resize(meshopt_encodeIndexBufferBound(streams.indices.size(), streams.positions.size()));
  page.indices.resize(meshopt_encodeIndexBuffer(page.indices.data(), page.indices.size(), streams.indices.data(),
                                                streams.indices.size()));
  return compress_table(page);
}

PageStreams read_page(const Reader& reader, const GeometryPageRef& page) {
  reader.require(page.vertex_count() <= shared::max_page_vertices && page.triangle_count() <= max_page_triangles,
                 "a geometry page is too large");
  const auto stored = reader.read_table<GeometryPage>(page.blob());
  PageStreams streams;
  streams.indices.resize(size_t(page.triangle_count()) * 3);
  reader.require(decode_vertices(items(stored->positions()), page.vertex_count(), streams.positions) &&
                     decode_vertices(items(stored->attributes()), page.vertex_count(), streams.attributes) &&
                     meshopt_decodeIndexBuffer(streams.indices.data(), streams.indices.size(),
                                               stored->indices()->data(), stored->indices()->size()) == 0,
                 "a geometry page does not decode");
  reader.require(std::ranges::all_of(streams.indices, [&](uint16_t index) { return index < page.vertex_count(); }),
                 "a triangle names a vertex that does not exist");
  return streams;
}

}  // namespace sightline::pack
