#pragma once

#include "bake/geometry/hierarchy.hpp"
#include "bake/geometry/swatches.hpp"
#include "bake/level.hpp"

namespace sightline::bake::lod {

/// What the level does with a mesh.
struct MeshUse {
  std::vector<const Material*> materials;  ///< Of the pieces that may be drawn coarser; none if there are none.
  /// It is a model, and not a patch of a larger surface that goes on beyond its open borders.
  bool self_contained = false;
};

Hierarchy build_hierarchy(const Mesh& mesh, const MeshUse& use, const Swatches& swatches);

}  // namespace sightline::bake::lod
