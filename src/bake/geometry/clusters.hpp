#pragma once

#include "bake/geometry/hierarchy.hpp"

namespace sightline::bake {

/// A vertex in the pack's format.
struct PackedVertex {
  vec3 position{0};
  shared::VertexAttributes attributes{};
};

/// Sorts triangles, given as three corners each, into clusters that face one way where they can, and appends those
/// to the hierarchy. Returns the triangle of `corners` that each new triangle is.
std::vector<uint32_t> append_clusters(std::span<const PackedVertex> corners, Hierarchy& hierarchy);

}  // namespace sightline::bake
