// Lays hierarchies out in geometry pages, and writes those and the mesh table.

#include <tbb/parallel_for.h>

#include "bake/geometry/geometry.hpp"
#include "bake/geometry/vectors.hpp"
#include "pack/geometry_page.hpp"

namespace sightline::bake {
namespace {

using namespace lod;

/// A page is closed when the next group would take it past this.
constexpr size_t usual_page_vertices = 4096;
/// A mesh's coarsest levels, up to this size, share pages with those of other meshes.
constexpr size_t coarse_vertices = 512;
/// A page of the mesh table is closed once it has this many clusters.
constexpr size_t table_page_clusters = 8192;

using Clusters = std::span<const Hierarchy::Cluster>;

pack::Sphere to_sphere(const vec4& sphere) { return {pack::to_pack(vec3(sphere)), sphere.w}; }

size_t vertex_count(Clusters clusters) {
  size_t count = 0;
  for (const Hierarchy::Cluster& cluster : clusters) count += cluster.vertex_count;
  return count;
}

/// The runs of clusters that agree in `member`.
std::vector<Clusters> runs_of(Clusters clusters, uint32_t Hierarchy::Cluster::* member) {
  std::vector<Clusters> runs;
  while (!clusters.empty()) {
    size_t count = 1;
    while (count < clusters.size() && clusters[count].*member == clusters[0].*member) ++count;
    runs.push_back(clusters.first(count));
    clusters = clusters.subspan(count);
  }
  return runs;
}

/// One page of the mesh table, with the geometry pages that it lists.
class TablePageWriter {
 public:
  bool full() const { return table_.clusters.size() >= table_page_clusters; }

  void add(const Hierarchy& mesh) {
    const std::vector<Clusters> levels = runs_of(mesh.clusters, &Hierarchy::Cluster::level);
    table_.meshes.emplace_back(pack::to_pack(bounds_of(mesh.positions)), pack::to_pack(mesh.uv1_offset),
                               pack::to_pack(mesh.uv1_scale), table_.levels.size(), levels.size());
    size_t vertices_left = mesh.positions.size();
    for (const Clusters level : levels) {
      table_.levels.emplace_back(table_.clusters.size(), level.size());
      uint32_t& page = vertices_left <= coarse_vertices ? coarse_page_ : fine_page_;
      for (const Clusters group : runs_of(level, &Hierarchy::Cluster::group)) add_group(mesh, group, page);
      vertices_left -= vertex_count(level);
    }
    for (const Hierarchy::Group& group : mesh.groups) table_.groups.emplace_back(to_sphere(group.sphere), group.error);
  }

  pack::TablePage write(pack::Writer& writer) {
    std::vector<pack::Compressed> blobs(pages_.size());
    tbb::parallel_for(size_t(0), pages_.size(), [&](size_t page) { blobs[page] = encode_page(pages_[page]); });
    for (size_t page = 0; page < pages_.size(); ++page) {
      table_.pages.emplace_back(writer.append(blobs[page]), pages_[page].positions.size(),
                                pages_[page].indices.size() / 3);
    }
    return {writer.append(pack::compress_table(table_)), uint32_t(table_.meshes.size())};
  }

 private:
  void add_group(const Hierarchy& mesh, Clusters group, uint32_t& page) {
    make_room(page, vertex_count(group), usual_page_vertices);
    const auto in_table = [&](uint32_t id) { return id == no_index ? id : id + uint32_t(table_.groups.size()); };
    for (const Hierarchy::Cluster& cluster : group) {
      make_room(page, cluster.vertex_count, shared::max_page_vertices);
      pack::PageStreams& streams = pages_[page];
      const auto first_vertex = uint16_t(streams.positions.size());
      table_.clusters.emplace_back(to_sphere(cluster.sphere), cluster.cone.x, cluster.cone.y, cluster.cone.z,
                                   cluster.cone.w, in_table(cluster.group), in_table(cluster.finer_group), page,
                                   streams.indices.size() / 3, first_vertex, cluster.triangle_count,
                                   cluster.vertex_count);
      std::copy_n(&mesh.positions[cluster.first_vertex], cluster.vertex_count, std::back_inserter(streams.positions));
      std::copy_n(&mesh.attributes[cluster.first_vertex], cluster.vertex_count, std::back_inserter(streams.attributes));
      for (const glm::u8vec3& triangle : mesh.triangles_of(cluster)) {
        for (int corner = 0; corner < 3; ++corner) streams.indices.push_back(first_vertex + triangle[corner]);
      }
    }
  }

  void make_room(uint32_t& page, size_t vertices, size_t limit) {
    if (page != no_index && pages_[page].positions.size() + vertices <= limit) return;
    page = uint32_t(pages_.size());
    pages_.emplace_back();
  }

  pack::MeshPageT table_;
  std::vector<pack::PageStreams> pages_;
  uint32_t fine_page_ = no_index;
  uint32_t coarse_page_ = no_index;
};

}  // namespace

std::vector<pack::TablePage> write_meshes(std::span<const Hierarchy> hierarchies, pack::Writer& writer,
                                          Context& context) {
  context.begin_stage("pages", hierarchies.size());
  std::vector<pack::TablePage> pages;
  for (size_t next = 0; next < hierarchies.size();) {
    TablePageWriter page;
    while (next < hierarchies.size() && !page.full()) page.add(hierarchies[next++]);
    pages.push_back(page.write(writer));
    context.advance(pages.back().rows());
  }
  return pages;
}

}  // namespace sightline::bake
