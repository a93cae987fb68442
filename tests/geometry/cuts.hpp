// The renderer's choice of clusters, made on the CPU, and measures of what it shows.
#pragma once

#include <map>

#include "geometry/fixtures.hpp"

namespace sightline::test {

struct ShownTriangle {
  std::array<vec3, 3> corners{};
  std::array<shared::VertexAttributes, 3> attributes{};

  vec3 area_vector() const { return cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.F; }
};

/// The triangles that are drawn when `within(group)` says whether a group's error is within the tolerance.
template <class Within>
std::vector<ShownTriangle> shown_if(const bake::lod::Hierarchy& mesh, const Within& within) {
  std::vector<ShownTriangle> shown;
  for (const auto& cluster : mesh.clusters) {
    if (cluster.finer_group != no_index && !within(mesh.groups[cluster.finer_group])) continue;
    if (cluster.group != no_index && within(mesh.groups[cluster.group])) continue;
    for (const glm::u8vec3& corners : mesh.triangles_of(cluster)) {
      ShownTriangle& triangle = shown.emplace_back();
      for (int i = 0; i < 3; ++i) {
        triangle.corners[i] = mesh.positions[cluster.first_vertex + corners[i]];
        triangle.attributes[i] = mesh.attributes[cluster.first_vertex + corners[i]];
      }
    }
  }
  return shown;
}

inline std::vector<ShownTriangle> shown_at(const bake::lod::Hierarchy& mesh, float tolerance) {
  return shown_if(mesh, [&](const auto& group) { return group.error <= tolerance; });
}

inline std::vector<ShownTriangle> shown_from(const bake::lod::Hierarchy& mesh, const vec3& eye, float radians) {
  return shown_if(mesh, [&](const auto& group) {
    return group.error <= radians * (distance(eye, vec3(group.sphere)) - group.sphere.w);
  });
}

/// The triangles of a district or proxy at full detail, in world space.
inline std::vector<ShownTriangle> district_triangles(const Baked& baked, const bake::District& district) {
  std::vector<ShownTriangle> triangles;
  for (const bake::Piece& piece : std::span(baked.level.pieces).subspan(district.first_piece, district.piece_count)) {
    for (ShownTriangle triangle : shown_at(baked.hierarchies[piece.mesh], 0)) {
      for (vec3& corner : triangle.corners) corner = piece.world_from_mesh * dvec3(corner);
      triangles.push_back(triangle);
    }
  }
  return triangles;
}

inline float area_of(std::span<const ShownTriangle> triangles) {
  float area = 0;
  for (const ShownTriangle& triangle : triangles) area += length(triangle.area_vector());
  return area;
}

/// The height of the highest upward face at (x, z).
inline std::optional<float> height_at(std::span<const ShownTriangle> triangles, float x, float z) {
  std::optional<float> top;
  for (const ShownTriangle& triangle : triangles) {
    vec3 weights;
    for (int i = 0; i < 3; ++i) {
      weights[i] =
          cross(triangle.corners[(i + 1) % 3] - vec3(x, 0, z), triangle.corners[(i + 2) % 3] - vec3(x, 0, z)).y;
    }
    const float sum = weights.x + weights.y + weights.z;
    if (sum <= 0 || any(lessThan(weights, vec3(-1e-5F * sum)))) continue;
    const float y = dot(weights / sum, vec3(triangle.corners[0].y, triangle.corners[1].y, triangle.corners[2].y));
    top = std::max(top.value_or(y), y);
  }
  return top;
}

/// The edges that no triangle runs along the other way.
inline std::vector<std::pair<Vec3, Vec3>> open_edges(std::span<const ShownTriangle> triangles) {
  std::map<std::pair<Vec3, Vec3>, int> uses;
  for (const ShownTriangle& triangle : triangles) {
    for (int i = 0; i < 3; ++i) ++uses[{to_api(triangle.corners[i]), to_api(triangle.corners[(i + 1) % 3])}];
  }
  std::vector<std::pair<Vec3, Vec3>> open;
  for (const auto& [edge, count] : uses) {
    if (!uses.contains({edge.second, edge.first})) open.push_back(edge);
  }
  return open;
}

}  // namespace sightline::test
