#pragma once

#include "bake/geometry/hierarchy.hpp"
#include "bake/geometry/mesh_use.hpp"
#include "bake/geometry/swatches.hpp"

namespace sightline::bake::lod {

Hierarchy build_hierarchy(const Mesh& mesh, const MeshUse& use, std::span<const Material> materials,
                          const Swatches& swatches);

}  // namespace sightline::bake::lod
