// The geometry of one face of a cubemap, and what can be said of a box in it without drawing it.
#pragma once

#include <optional>
#include <span>

#include "sightline/inspect.hpp"
#include "verify/records.h"

namespace sightline::verify {

/// In the order -Z, +X, +Z, -X, up, down. The first four are upright, and the last two join the first.
inline constexpr uint32_t cube_faces = 6;

struct TileRect {
  ivec2 first{0};
  ivec2 end{0};
};

/// The most that a box can cover.
struct Footprint {
  TileRect tiles;
  float nearest_depth = 0;  ///< Reversed: greater is nearer.
};

struct Placed {
  mat4 clip_from_mesh;
  bool mirrored = false;
};

class Face {
 public:
  Face(const Point& eye, uint32_t number, uint32_t face_pixels);

  /// None for a box outside the face.
  std::optional<Footprint> footprint(const Bounds& box) const;
  /// Whether all of it lies behind what has been drawn, given the farthest depth of each tile.
  bool hides(const Footprint& footprint, std::span<const float> farthest) const;
  Placed place(const PackContents::Piece& piece) const;

 private:
  dvec3 eye_;
  dmat3 face_from_world_;  ///< To right, down and forward.
  uint32_t face_pixels_;
};

}  // namespace sightline::verify
