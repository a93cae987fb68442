#pragma once

#include "bake/geometry/coverage.hpp"
#include "bake/geometry/sketch.hpp"

namespace sightline::bake::lod {

/// Replaces parts that are too small to have a shape, each given as some of `triangles`. Those within a few tolerances
/// of each other become one solid that covers as much as they do together, in the colours seen from each side.
std::vector<SketchTriangle> make_clumps(std::span<const SketchTriangle> triangles,
                                        std::span<const std::vector<uint32_t>> parts, float tolerance);

inline constexpr size_t clump_triangles = 4;

/// Replaces the faces of a whole mesh by one such solid, within its bounds. Returns the error of that.
float turn_into_clump(Surface& surface, const Silhouette& silhouette);

}  // namespace sightline::bake::lod
