// What edge collapses cannot do: remove whole parts that are joined to nothing.
#pragma once

#include "bake/geometry/coverage.hpp"

namespace sightline::bake::lod {

/// Lets one leaf card, or one small part, stand for two near ones, grown to cover as much as both. Removes parts that
/// lie close upon others, and a few specks.
void reduce_loose_parts(Surface& surface, float tolerance);

/// Welds each point on a part's outline to the nearest on another's. Tiles that were simplified each on its own would
/// open their joints into holes.
void close_joints(Surface& surface, float reach);

/// Removes the parts that lie close upon others, and then those that are too small to have a shape. Returns the faces
/// of each of the latter.
std::vector<std::vector<uint32_t>> take_out_shapeless_parts(Surface& surface, float tolerance);

struct SlimPart {
  std::vector<uint32_t> faces;
  Silhouette silhouette;
};

/// Finds the parts that could lose much of their silhouette within the tolerance, and keeps collapses from flattening
/// them.
std::vector<SlimPart> hold_slim_parts(Surface& surface, float tolerance);

}  // namespace sightline::bake::lod
