// Where an eye can be, as cubic cells on a grid that is anchored at the world's origin.
#pragma once

#include <array>
#include <vector>

#include "bake/context.hpp"
#include "bake/scene.hpp"

namespace sightline::bake {

struct EyeCell {
  /// A cell is this many voxels a side.
  static constexpr int voxels = 8;

  /// The cell starts at `coordinates * cell_size_m`.
  ivec3 coordinates{0};
  /// The voxels that an eye can reach: bit `x + 8 * z` of `reach[y]`. One at least is set. None of them lies inside
  /// a solid or is crossed by a surface that hides things, so any point of one is a fair place to look from.
  std::array<uint64_t, voxels> reach{};
};

/// The cells in order of z, x and y. Without any, it warns with the cause and the remedy.
std::vector<EyeCell> find_eye_space(const Scene& scene, Context& context);

}  // namespace sightline::bake
