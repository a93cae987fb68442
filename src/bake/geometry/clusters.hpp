#pragma once

#include <glm/gtc/packing.hpp>

#include "bake/geometry/hierarchy.hpp"

namespace sightline::bake::lod {

/// A vertex in the pack's format.
struct PackedVertex {
  vec3 position{0};
  shared::VertexAttributes attributes{};
};

/// For vertices that no normal map uses.
inline constexpr vec4 any_tangent{1, 0, 0, 1};

inline uint32_t pack_color(const vec4& color) { return packUnorm4x8(vec4(sqrt(vec3(color)), color.a)); }
inline vec4 unpack_color(uint32_t packed) {
  const vec4 stored = glm::unpackUnorm4x8(packed);
  return stored * vec4(vec3(stored), 1);
}

/// Sorts triangles, given as three corners each, into clusters that face one way where they can, and appends those
/// to the hierarchy. Returns the triangle of `corners` that each new triangle is.
std::vector<uint32_t> append_clusters(std::span<const PackedVertex> corners, Hierarchy& hierarchy);

}  // namespace sightline::bake::lod
