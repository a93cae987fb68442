#include "world/meshes.hpp"

#include <glm/gtc/packing.hpp>
#include <utility>

#include "pack/geometry_page.hpp"

namespace sightline::world {
namespace {

using pack::from_pack;
using pack::items;

uint32_t triangle_count(const shared::Cluster& cluster) { return cluster.counts & 0xffff; }
uint32_t vertex_count(const shared::Cluster& cluster) { return cluster.counts >> 16; }

shared::Cluster read_cluster(const pack::Reader& reader, const pack::Cluster& stored, const MeshRows& rows) {
  const auto is_group = [&](uint32_t group) { return group == no_index || group < rows.groups.size(); };
  reader.require(is_group(stored.group()) && is_group(stored.finer_group()) && stored.page() < rows.pages.size(),
                 "a cluster names a group or a page that does not exist");
  const pack::GeometryPageRef& page = rows.pages[stored.page()];
  reader.require(stored.triangle_count() <= shared::max_cluster_triangles && stored.vertex_count() > 0 &&
                     stored.vertex_count() <= shared::max_cluster_vertices &&
                     uint64_t(stored.first_triangle()) + stored.triangle_count() <= page.triangle_count() &&
                     uint32_t(stored.first_vertex()) + stored.vertex_count() <= page.vertex_count(),
                 "a cluster reaches outside its page");
  return {.bounds = from_pack(stored.bounds()),
          .cone = uint32_t(glm::packInt4x8({stored.cone_x(), stored.cone_y(), stored.cone_z(), stored.cone_cutoff()})),
          .group = stored.group(),
          .finer_group = stored.finer_group(),
          .page = stored.page(),
          .first_triangle = stored.first_triangle(),
          .first_vertex = stored.first_vertex(),
          .counts = stored.triangle_count() | uint32_t(stored.vertex_count()) << 16};
}

shared::MeshLevel read_level(const pack::Reader& reader, const pack::MeshLevel& stored, const MeshRows& rows) {
  reader.require(uint64_t(stored.first_cluster()) + stored.cluster_count() <= rows.clusters.size(),
                 "a mesh names a cluster that does not exist");
  constexpr float endless = std::numeric_limits<float>::max();
  shared::MeshLevel level{stored.first_cluster(), stored.cluster_count(), endless, 0};
  for (const shared::Cluster& cluster : std::span(rows.clusters).subspan(level.first_cluster, level.cluster_count)) {
    const float error = cluster.finer_group == no_index ? 0 : rows.groups[cluster.finer_group].error;
    const float replacement_error = cluster.group == no_index ? endless : rows.groups[cluster.group].error;
    level.least_error = std::min(level.least_error, error);
    level.greatest_replacement_error = std::max(level.greatest_replacement_error, replacement_error);
  }
  return level;
}

void add_mesh(const pack::Reader& reader, const pack::Mesh& stored, MeshRows& rows) {
  reader.require(
      stored.level_count() > 0 && uint64_t(stored.first_level()) + stored.level_count() <= rows.levels.size(),
      "a mesh names a level that does not exist");
  const Box bounds = from_pack(stored.bounds());
  float lod_radius = 0;
  Load load;
  const uint32_t first_cluster = rows.levels[stored.first_level()].first_cluster;
  for (uint32_t depth = 0; depth < stored.level_count(); ++depth) {
    const shared::MeshLevel& level = rows.levels[stored.first_level() + depth];
    reader.require(level.first_cluster == first_cluster + load.clusters, "a mesh's levels are not consecutive");
    load.clusters += level.cluster_count;
    for (shared::Cluster& cluster : std::span(rows.clusters).subspan(level.first_cluster, level.cluster_count)) {
      cluster.level = depth;
      load.triangles += depth == 0 ? triangle_count(cluster) : 0;
      load.vertices += vertex_count(cluster);
      if (cluster.group == no_index) continue;
      const shared::ClusterGroup& group = rows.groups[cluster.group];
      lod_radius = std::max(lod_radius, distance(bounds.center(), vec3(group.x, group.y, group.z)) + group.radius);
    }
  }
  // Simplification never adds triangles, but it may share fewer of their vertices.
  load.vertices = std::min(load.vertices, 3 * load.triangles);
  rows.loads.push_back(load);
  rows.meshes.push_back({.center = bounds.center(),
                         .first_level = stored.first_level(),
                         .half_size = bounds.size() / 2.F,
                         .level_count = stored.level_count(),
                         .lod_bounds = {bounds.center(), lod_radius},
                         .uv1_offset = from_pack(stored.uv1_offset()),
                         .uv1_scale = from_pack(stored.uv1_scale())});
}

}  // namespace

MeshRows::MeshRows(const pack::Reader& reader, const pack::TablePage& page) {
  const auto stored = reader.read_table<pack::MeshPage>(page.blob());
  reader.require(stored->meshes()->size() == page.rows(), "a page of meshes has the wrong length");
  std::ranges::copy(items(stored->pages()), std::back_inserter(pages));
  for (const pack::ClusterGroup& group : items(stored->groups())) {
    const vec4 sphere = from_pack(group.bounds());
    groups.push_back({sphere.x, sphere.y, sphere.z, sphere.w, group.error()});
  }
  for (const pack::Cluster& cluster : items(stored->clusters()))
    clusters.push_back(read_cluster(reader, cluster, *this));
  for (const pack::MeshLevel& level : items(stored->levels())) levels.push_back(read_level(reader, level, *this));
  for (const pack::Mesh& mesh : items(stored->meshes())) add_mesh(reader, mesh, *this);
}

MeshRanges Meshes::add(uint32_t first_mesh, MeshRows rows) {
  MeshRanges ranges{.groups = groups.append(rows.groups), .pages = pages.append(rows.pages)};
  for (shared::Cluster& cluster : rows.clusters) {
    cluster.page += ranges.pages.first;
    if (cluster.group != no_index) cluster.group += ranges.groups.first;
    if (cluster.finer_group != no_index) cluster.finer_group += ranges.groups.first;
  }
  ranges.clusters = clusters.append(rows.clusters);
  for (shared::MeshLevel& level : rows.levels) level.first_cluster += ranges.clusters.first;
  ranges.levels = levels.append(rows.levels);
  for (uint32_t i = 0; i < rows.meshes.size(); ++i) {
    rows.meshes[i].first_level += ranges.levels.first;
    meshes.edit(first_mesh + i) = rows.meshes[i];
    beside(loads, first_mesh + i) = rows.loads[i];
  }
  return ranges;
}

void Meshes::remove(const MeshRanges& ranges) {
  levels.free(ranges.levels);
  clusters.free(ranges.clusters);
  groups.free(ranges.groups);
  pages.free(ranges.pages);
}

Triangles Meshes::read_triangles(const pack::Reader& reader, uint32_t mesh) const {
  const shared::MeshLevel& finest = levels[meshes[mesh].first_level];
  Triangles triangles;
  pack::PageStreams streams;
  uint32_t page = no_index;
  for (const shared::Cluster& cluster : clusters[Range{finest.first_cluster, finest.cluster_count}]) {
    if (std::exchange(page, cluster.page) != cluster.page) streams = read_page(reader, pages[page]);
    const Range vertices{cluster.first_vertex, vertex_count(cluster)};
    for (const uint32_t index :
         std::span(streams.indices).subspan(cluster.first_triangle * 3, triangle_count(cluster) * 3)) {
      reader.require(vertices.contains(index), "a cluster uses another's vertex");
      triangles.indices.push_back(triangles.positions.size() + index - vertices.first);
    }
    for (uint32_t i = vertices.first; i < vertices.end(); ++i)
      triangles.positions.push_back(to_api(streams.positions[i]));
  }
  return triangles;
}

}  // namespace sightline::world
