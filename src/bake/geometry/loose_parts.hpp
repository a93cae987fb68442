// What edge collapses cannot do: remove whole parts that are joined to nothing.
#pragma once

#include "bake/geometry/surface.hpp"

namespace sightline::bake::lod {

/// Lets one leaf card, or one small part, stand for two near ones, grown to cover as much as both. Removes parts that
/// lie close upon others, and a few specks.
void reduce_loose_parts(Surface& surface, float tolerance);

struct SmallPart {
  std::vector<uint32_t> faces;
  std::vector<uint32_t> points;
  vec3 center{0};
  float area = 0;
};

/// Notes the cards and small parts, and keeps collapses from joining them to others.
std::vector<SmallPart> set_small_parts_aside(Surface& surface, float tolerance);

/// Grows the parts back to the areas that they had. By Cauchy's formula a convex part then covers as much as before,
/// on average over all directions.
void restore_areas(Surface& surface, std::span<const SmallPart> parts);

}  // namespace sightline::bake::lod
