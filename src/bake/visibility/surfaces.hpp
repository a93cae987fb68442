// The rules of what hides what, worked out for each piece. docs/visibility.md states them.
#pragma once

#include <memory>

#include "bake/level.hpp"
#include "bake/visibility/cutout_mask.hpp"

namespace sightline::bake::visibility {

/// How a piece meets rays.
struct Surface {
  const Geometry* geometry = nullptr;  ///< Null for a piece that is in no set, and that rays pass unnoticed.
  Affine world_from_mesh;
  bool double_sided = false;
  /// It hides what is behind it from eyes nearer than this, which is 0 or infinite for most.
  float hides_within_m = 0;
  const CutoutMask* cutout = nullptr;  ///< Null when it hides with all of its area.
  /// A LOD group hides what all of its levels hide. Each level is a bit.
  uint32_t lod_group = no_index;
  uint64_t lod_level = 0;
  uint64_t lod_levels = 0;
  Hash hash;  ///< Of the above, by content, except for the group.
};

/// Refers to the scene and the level, which must outlive it.
class Surfaces {
 public:
  Surfaces(const Scene& scene, const Level& level);
  Surfaces(const Surfaces&) = delete;
  Surfaces& operator=(const Surfaces&) = delete;

  uint32_t size() const { return uint32_t(surfaces_.size()); }
  const Surface& operator[](uint32_t piece) const { return surfaces_[piece]; }

 private:
  Surface describe(const Scene& scene, const Level& level, const Piece& piece) const;
  void join_lod_groups(const Scene& scene, const Level& level);

  std::vector<std::unique_ptr<CutoutMask>> cutouts_;  ///< By material.
  Geometry unit_cube_;
  std::vector<Surface> surfaces_;
};

}  // namespace sightline::bake::visibility
