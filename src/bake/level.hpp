// The level cut into pieces: what the geometry and visibility stages both work from.
#pragma once

#include <vector>

#include "bake/scene.hpp"
#include "pack/scene_generated.h"

namespace sightline::bake {

/// A whole geometry of the scene, or a part of a large one.
struct Mesh {
  Geometry geometry;
  Box bounds;
  /// Empty, or one flag a vertex: those that another part shares, which no LOD may move.
  std::vector<uint8_t> on_cut;
  Hash hash;  ///< Of the above.
};

struct Piece {
  Affine world_from_mesh;
  WorldBox bounds;  ///< For a billboard, of all the space that it can turn through.
  uint32_t mesh = 0;
  uint32_t material = 0;  ///< In Scene::materials.
  uint32_t node = 0;      ///< In Scene::nodes, which has its marks.
  pack::PieceFlags flags = pack::PieceFlags::NONE;
};

/// Consecutive pieces that are culled and replaced together; see scene.fbs.
struct District {
  WorldBox bounds;
  uint32_t first_piece = 0;
  uint32_t piece_count = 0;
  uint32_t parent = no_index;
  float error_m = 0;
};

struct Level {
  std::vector<Mesh> meshes;
  /// A piece's index is its id in the pack. Pieces that are near each other mostly have ids that are.
  /// Proxies, once built, follow all other pieces.
  std::vector<Piece> pieces;
  std::vector<District> districts;
  WorldBox bounds;
};

}  // namespace sightline::bake
