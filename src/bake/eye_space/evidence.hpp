// What is known of a region, a set of floors between which a player can walk, and what follows from it.
#pragma once

#include "bake/eye_space/player.hpp"

namespace sightline::bake {

/// Counts of floors, and of their edges. Those of a region's parts add up.
struct Evidence {
  uint32_t floors = 0;
  uint32_t roomy = 0;      ///< The agent fits.
  uint32_t wide = 0;       ///< As Player::wide_radius.
  uint32_t even = 0;       ///< Wide, and at the height of its neighbours.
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

/// Judges whole regions. A nav mesh is trusted, except inside solids.
class Judge {
 public:
  Judge(const Player& player, bool has_navmesh)
      : floors_per_m2_(1 / (player.voxel_m * player.voxel_m)), has_navmesh_(has_navmesh) {}

  bool inside_solid(const Evidence& region) const;
  /// Whether a player may be there without having jumped from another region. `widest` is the level's greatest
  /// Evidence::wide; the less it is, the more regions are starts.
  bool is_start(const Evidence& region, uint32_t widest) const;
  /// Climbing from prop to prop would lead onto every wall and tree, so a jump starts from wide ground.
  static bool is_take_off(const Evidence& region) { return region.wide > 0; }
  /// One platform beside a wall does not make the tops of all walls a place to play.
  bool is_landing(const Evidence& region) const;

 private:
  float area_m2(uint32_t floors) const { return float(floors) / floors_per_m2_; }

  float floors_per_m2_;
  bool has_navmesh_;
};

}  // namespace sightline::bake
