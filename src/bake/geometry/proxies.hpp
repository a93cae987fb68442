#pragma once

#include "bake/context.hpp"
#include "bake/geometry/hierarchy.hpp"
#include "bake/geometry/swatches.hpp"
#include "bake/level.hpp"

namespace sightline::bake::lod {

/// Adds the proxies' districts and pieces to the level, their meshes to `hierarchies` and their materials to the scene.
void add_proxies(Scene& scene, Level& level, std::vector<Hierarchy>& hierarchies, const Swatches& swatches,
                 Context& context);

}  // namespace sightline::bake::lod
