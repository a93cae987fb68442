// Where a player can stand in a tile, and walk to from there, as Recast finds it.
#pragma once

#include <span>

#include "bake/eye_space/player.hpp"
#include "bake/eye_space/voxel_grid.hpp"

namespace sightline::bake {

/// Recast's four directions.
inline constexpr std::array<ivec3, 4> directions{{{-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}}};

/// A voxel to stand on.
struct Floor {
  ivec3 voxel{0};
  std::array<uint32_t, 4> neighbours{};  ///< The floor that is a step away in each direction, or no_index.
  int clearance = 0;                     ///< The voxels between it and the nearest wall or drop.
  int headroom = 0;                      ///< The voxels between it and the next surface above, up to 255.
  bool covered = false;                  ///< Something solid is above it, however high.
  bool buried = false;                   ///< As VoxelGrid::Obstacle::buried.
};

class Floors {
 public:
  Floors(const VoxelGrid& grid, const Player& player);

  /// Column by column, and from the bottom in each.
  std::span<const Floor> all() const { return floors_; }
  std::span<const Floor> in_column(int x, int z) const {
    return {floors_.data() + starts_[x + z * width_], floors_.data() + starts_[x + z * width_ + 1]};
  }
  /// Whether the floor goes on at the same height.
  bool is_level(const Floor& floor, size_t side) const {
    return floor.neighbours[side] != no_index && floors_[floor.neighbours[side]].voxel.y == floor.voxel.y;
  }
  uint32_t index_of(const Floor& floor) const { return uint32_t(&floor - floors_.data()); }

 private:
  int width_;
  std::vector<Floor> floors_;
  std::vector<uint32_t> starts_;
};

}  // namespace sightline::bake
