#pragma once

#include <vector>

#include "bake/level.hpp"

namespace sightline::bake::lod {

/// How a geometry is used, which decides whether cutting it pays.
struct GeometryUse {
  uint32_t placements = 0;
  vec3 metres_per_unit{0};  ///< The most along each of its axes.
};

/// The geometry whole, or in parts of about `piece_size_m` that share out its triangles.
std::vector<Mesh> cut_geometry(const Geometry& geometry, const GeometryUse& use, float piece_size_m);

}  // namespace sightline::bake::lod
