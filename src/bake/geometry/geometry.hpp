// The geometry stages, in the order in which the recipe runs them.
#pragma once

#include "bake/context.hpp"
#include "bake/level.hpp"
#include "pack/writer.hpp"

namespace sightline::bake {

/// Cuts what is drawn, and the occluders, into pieces, and sorts those into districts.
Level cut_level(const Scene& scene, Context& context);

/// Adds the proxies' districts, pieces and meshes to the level, and their materials to the scene.
void add_proxies(Scene& scene, Level& level, Context& context);

/// Builds each mesh's cluster hierarchy, appends the geometry pages, and returns the pages of the mesh table.
std::vector<pack::TablePage> write_meshes(const Scene& scene, const Level& level, pack::Writer& writer,
                                          Context& context);

}  // namespace sightline::bake
