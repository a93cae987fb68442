// What one tile can tell by itself. Whether a player gets to a floor depends on other tiles too, so a survey holds
// the eye space of each region of floor apart, with the evidence by which the region is then kept or dropped.
#pragma once

#include "bake/eye_space/evidence.hpp"
#include "bake/eye_space/tiling.hpp"

namespace sightline::bake {

struct Survey {
  struct Region {
    Evidence evidence;
    uint32_t first_cell = 0;
    uint32_t cell_count = 0;
  };
  /// A floor that a neighbouring tile has too.
  struct Seam {
    ivec3 voxel{0};
    uint32_t region = 0;
  };
  struct Jump {
    uint32_t from = 0;
    uint32_t to = 0;

    auto operator<=>(const Jump&) const = default;
  };

  std::vector<Region> regions;
  std::vector<Seam> seams;
  std::vector<Jump> jumps;
  std::vector<EyeCell> cells;         ///< Of the regions. The margin takes some into the neighbouring tiles.
  std::vector<EyeCell> volume_cells;  ///< Of the view volumes.
};

/// Through the cache.
Survey survey_tile(const Tile& tile, const Player& player, const Cache& cache);

}  // namespace sightline::bake
