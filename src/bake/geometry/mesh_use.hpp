#pragma once

#include "bake/level.hpp"

namespace sightline::bake::lod {

/// What the level does with a mesh, as far as that bears on its LOD.
struct MeshUse {
  std::vector<uint32_t> materials;  ///< Of the pieces that may be drawn coarser; none if there are none.
  bool instanced = false;
  /// It is a model, and not a patch of a larger surface that goes on beyond its open borders.
  bool self_contained = false;
  glm::bvec3 meets{false};  ///< The axes along which other pieces may stand flush against its bounds.
};

std::vector<MeshUse> find_uses(const Level& level);

}  // namespace sightline::bake::lod
