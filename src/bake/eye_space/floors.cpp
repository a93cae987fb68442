// Recast is given spans, not triangles, because its own rasteriser keeps neither facing nor transparency. Its result
// is not eroded: a player's centre can stand at the very edge of a ledge, and a head can lean up to a wall.

#include "bake/eye_space/floors.hpp"

#include <recastnavigation/Recast.h>

#include <memory>
#include <new>

namespace sightline::bake {
namespace {

// A span's area code carries what is known about the space above it.
constexpr uint8_t area_floor = 1;
constexpr uint8_t area_covered = 2;
constexpr uint8_t area_buried = 4;

/// Recast links no more floors of a column.
constexpr int max_storeys = RC_NOT_CONNECTED;

/// Recast fails only for lack of memory.
void check(bool succeeded) {
  if (!succeeded) throw std::bad_alloc();
}

void add_spans(rcContext& recast, rcHeightfield& field, const VoxelGrid& grid, const Player& player) {
  std::vector<VoxelGrid::Obstacle> obstacles;
  for (int z = 0; z < grid.width(); ++z) {
    for (int x = 0; x < grid.width(); ++x) {
      grid.find_obstacles(x, z, obstacles);
      int highest_solid = -1;
      for (const auto& obstacle : obstacles) highest_solid = obstacle.solid ? obstacle.top : highest_solid;

      int floor_below = -VoxelGrid::height;
      int storeys = 0;
      for (const auto& obstacle : obstacles) {
        // A player wades through water, so its surface takes no headroom from the bed.
        if (!obstacle.solid && obstacle.bottom - floor_below <= player.headroom) continue;
        // What stands less than a step high on a floor is a floor.
        const ivec3 step_below(x, obstacle.top - player.step, z);
        const bool is_floor =
            storeys < max_storeys && (grid.above(step_below, Trait::floor) & bit_range(0, player.step)) != 0;
        const int area =
            area_floor | (obstacle.top < highest_solid ? area_covered : 0) | (obstacle.buried ? area_buried : 0);
        check(rcAddSpan(&recast, field, x, z, uint16_t(obstacle.bottom), uint16_t(obstacle.top + 1),
                        is_floor ? uint8_t(area) : RC_NULL_AREA, 0));
        if (!is_floor) continue;
        storeys += int(obstacle.top - floor_below > player.headroom);
        floor_below = obstacle.top;
      }
    }
  }
}

}  // namespace

Floors::Floors(const VoxelGrid& grid, const Player& player) : width_(grid.width()) {
  rcContext recast(false);
  rcHeightfield field;
  const vec3 start(0);
  const vec3 end(width_, VoxelGrid::height, width_);
  check(rcCreateHeightfield(&recast, field, width_, width_, &start.x, &end.x, 1, 1));
  add_spans(recast, field, grid, player);
  // This filter wants more than the height that it is given, and the compaction at least that height.
  rcFilterWalkableLowHeightSpans(&recast, player.headroom - 1, field);

  const std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> compact(rcAllocCompactHeightfield(),
                                                                                           rcFreeCompactHeightfield);
  check(compact && rcBuildCompactHeightfield(&recast, player.headroom, player.step, field, *compact));
  const std::vector<uint8_t> areas(compact->areas, compact->areas + compact->spanCount);
  // Distances are to the edges of an area, and all floors are one.
  std::fill_n(compact->areas, compact->spanCount, RC_WALKABLE_AREA);
  check(rcBuildDistanceField(&recast, *compact));

  floors_.reserve(areas.size());
  starts_.reserve(width_ * width_ + 1);
  for (int column = 0; column < width_ * width_; ++column) {
    starts_.push_back(uint32_t(floors_.size()));
    const rcCompactCell& cell = compact->cells[column];
    for (uint32_t i = cell.index; i < uint32_t(cell.index + cell.count); ++i) {
      const rcCompactSpan& span = compact->spans[i];
      Floor& floor = floors_.emplace_back(Floor{.voxel = {column % width_, span.y - 1, column / width_},
                                                .clearance = compact->dist[i] / 2,
                                                .headroom = int(span.h),
                                                .covered = (areas[i] & area_covered) != 0,
                                                .buried = (areas[i] & area_buried) != 0});
      for (int side = 0; side < 4; ++side) {
        const int layer = rcGetCon(span, side);
        const int next = column + directions[side].x + directions[side].z * width_;
        floor.neighbours[side] = layer == RC_NOT_CONNECTED ? no_index : compact->cells[next].index + layer;
      }
    }
  }
  starts_.push_back(uint32_t(floors_.size()));
}

}  // namespace sightline::bake
