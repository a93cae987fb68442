// The world's meshes and their cluster hierarchies. Their vertices stay in the packs until a renderer asks for them.
#pragma once

#include "pack/geometry_generated.h"
#include "pack/reader.hpp"
#include "sightline/world.hpp"
#include "world/records.h"
#include "world/table.hpp"

namespace sightline::world {

/// The most that drawing something can take, at any choice of detail.
struct Load {
  uint64_t clusters = 0;
  uint64_t triangles = 0;
  uint64_t vertices = 0;

  void add(const Load& other, std::int64_t times = 1) {
    clusters += other.clusters * times;
    triangles += other.triangles * times;
    vertices += other.vertices * times;
  }
};

/// One page of a pack's mesh table, checked, with indices that count from the start of its own lists.
struct MeshRows {
  MeshRows(const pack::Reader& reader, const pack::TablePage& page);

  std::vector<shared::Mesh> meshes;
  std::vector<Load> loads;
  std::vector<shared::MeshLevel> levels;
  std::vector<shared::Cluster> clusters;
  std::vector<shared::ClusterGroup> groups;
  std::vector<pack::GeometryPageRef> pages;
};

/// Where the lists of one MeshRows went.
struct MeshRanges {
  Range levels;
  Range clusters;
  Range groups;
  Range pages;
};

struct Meshes {
  /// Fills the rows of `meshes` from `first_mesh` on, which are already allocated.
  MeshRanges add(uint32_t first_mesh, MeshRows rows);
  void remove(const MeshRanges& ranges);

  Box bounds(uint32_t mesh) const {
    return {meshes[mesh].center - meshes[mesh].half_size, meshes[mesh].center + meshes[mesh].half_size};
  }
  Triangles read_triangles(const pack::Reader& reader, uint32_t mesh) const;

  Table<shared::Mesh> meshes;
  std::vector<Load> loads;  ///< Beside `meshes`.
  Table<shared::MeshLevel> levels;
  Table<shared::Cluster> clusters;
  Table<shared::ClusterGroup> groups;
  Table<pack::GeometryPageRef> pages;
};

}  // namespace sightline::world
