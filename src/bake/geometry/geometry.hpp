// The geometry stages, in the order in which the recipe runs them. docs/geometry.md describes them.
#pragma once

#include "bake/context.hpp"
#include "bake/geometry/hierarchy.hpp"
#include "bake/level.hpp"
#include "pack/writer.hpp"

namespace sightline::bake {

/// Cuts what is drawn, and the occluders, into pieces, and sorts those into districts.
Level cut_level(const Scene& scene, Context& context);

/// Returns the cluster hierarchy of each of the level's meshes, and then those of the proxies. Adds the proxies'
/// districts and pieces to the level, and their materials to the scene.
std::vector<lod::Hierarchy> build_lods(Scene& scene, Level& level, Context& context);

/// Appends the geometry pages, and returns the pages of the mesh table.
std::vector<pack::TablePage> write_meshes(std::span<const lod::Hierarchy> hierarchies, pack::Writer& writer,
                                          Context& context);

}  // namespace sightline::bake
