// A mesh as the renderer draws it: clusters at every level of detail, before they are laid out in pages.
#pragma once

#include <span>
#include <vector>

#include "base/math.hpp"
#include "pack/vertex.h"

namespace sightline::bake::lod {

/// geometry.fbs gives the meaning of clusters and groups.
struct Hierarchy {
  struct Cluster {
    vec4 sphere{0};
    glm::i8vec4 cone{0};
    uint32_t group = no_index;
    uint32_t finer_group = no_index;
    uint32_t level = 0;
    uint32_t first_vertex = 0;
    uint32_t vertex_count = 0;
    uint32_t first_triangle = 0;
    uint32_t triangle_count = 0;
  };
  struct Group {
    vec4 sphere{0};
    float error = 0;
  };

  std::vector<Cluster> clusters;  ///< By level, and within a level by group.
  std::vector<Group> groups;
  std::vector<vec3> positions;
  std::vector<shared::VertexAttributes> attributes;
  std::vector<glm::u8vec3> triangles;  ///< Corners count from their cluster's first vertex.
  std::vector<uint8_t> on_outline;     ///< By triangle, a bit for each corner at which another mesh may go on.
  vec2 uv1_offset{0};
  vec2 uv1_scale{0};

  std::span<const glm::u8vec3> triangles_of(const Cluster& cluster) const {
    return std::span(triangles).subspan(cluster.first_triangle, cluster.triangle_count);
  }

  /// Whether the cluster is drawn in a view that allows the same error everywhere.
  bool shows(const Cluster& cluster, float tolerance) const {
    return (cluster.finer_group == no_index || groups[cluster.finer_group].error <= tolerance) &&
           (cluster.group == no_index || groups[cluster.group].error > tolerance);
  }
};

}  // namespace sightline::bake::lod
