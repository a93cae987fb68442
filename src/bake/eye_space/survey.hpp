// What one tile can tell by itself. Whether a player gets to a floor depends on other tiles too, so a survey holds
// the eye space of each region of floor apart, with the evidence by which the region is then kept or dropped.
#pragma once

#include "bake/eye_space/tiling.hpp"

namespace sightline::bake {

/// Counts over a region: floors between which a player can walk. Those of its parts add up.
struct Evidence {
  uint32_t floors = 0;
  uint32_t roomy = 0;      ///< The agent fits.
  uint32_t wide = 0;       ///< As Player::wide_radius.
  uint32_t raised = 0;     ///< More than a jump above the tile's lowest floor.
  uint32_t covered = 0;    ///< Under something solid.
  uint32_t indoors = 0;    ///< Covered, in a tile that is roofed all over.
  uint32_t buried = 0;     ///< Inside a solid, as far as its column tells.
  uint32_t over_room = 0;  ///< A storey or so above another floor.
  uint32_t edges = 0;      ///< The sides of floors on which no step can be taken. Of those:
  uint32_t wall_fronts = 0;
  uint32_t wall_backs = 0;
  uint32_t two_sided_backs = 0;  ///< A part of `wall_backs`.

  Evidence& operator+=(const Evidence& other);
};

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
