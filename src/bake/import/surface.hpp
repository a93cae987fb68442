// Brings the triangles of a file up to the promises of Geometry.
#pragma once

#include "bake/scene.hpp"

namespace sightline::bake {

/// `vector` at unit length, or zero if it has no direction.
vec3 direction_of(const dvec3& vector);

void remove_degenerate_triangles(Geometry& geometry);

/// Gives the corners whose normal is zero that of their triangle.
void fill_in_flat_normals(Geometry& geometry);

/// Merges equal vertices, drops unused ones, and numbers the rest in the order of their first use.
void weld(Geometry& geometry);

/// Makes tangents for a normal map that is sampled at `uvs`, one a vertex. A vertex on the seam between mirrored
/// halves of the map is split in two.
void generate_tangents(Geometry& geometry, const std::vector<vec2>& uvs);

}  // namespace sightline::bake
