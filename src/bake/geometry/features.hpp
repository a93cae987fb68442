// Finds what a surface is made of, so that the simplifier knows what would be missed.
#pragma once

#include "bake/geometry/surface.hpp"

namespace sightline::bake::lod {

/// For each face, the neighbour across the edge that starts at each corner, or no_index.
using Neighbours = std::vector<uvec3>;

/// Makes a surface whose face `i` has the look `i`, and whose point ids are those of welded vertices.
Surface make_surface(std::span<const vec3> positions, std::span<const uint32_t> indices);

Neighbours find_neighbours(const Surface& surface);

/// Fills in the regions of the faces' looks, shares `detail` within each, and gives the faces their facet widths.
/// `vertex_tones` is, by face, the part of its tone that does not come from a texture; empty if all of it.
void find_regions(Surface& surface, const Neighbours& neighbours, std::span<const vec3> vertex_tones,
                  std::span<Look> looks);

/// Keeps points on the sides of the bounds where a kit part meets the next.
void hold_outline(Surface& surface, const glm::bvec3& meets);

/// Makes open borders strict: very much so the long ones, along which another mesh may go on.
void hold_borders(Surface& surface, const Neighbours& neighbours, bool self_contained);

}  // namespace sightline::bake::lod
