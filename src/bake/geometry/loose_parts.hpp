// What edge collapses cannot do: remove whole parts that are joined to nothing.
#pragma once

#include "bake/geometry/surface.hpp"

namespace sightline::bake::lod {

/// Lets one leaf card, or one small part, stand for two near ones, grown to cover as much as both. Removes parts that
/// lie close upon others, and a few specks.
void reduce_loose_parts(Surface& surface, float tolerance);

}  // namespace sightline::bake::lod
