#include "bake/eye_space/reach.hpp"

#include <algorithm>
#include <bit>

namespace sightline::bake {
namespace {

static_assert(EyeCell::voxels == 8);
constexpr int cell_shift = 3;
/// A power of two that no tile with its border exceeds, in cells.
constexpr int stacks_a_side = 2 * tile_cells;

/// The layers at which a vertical line is in a box. The line and its step from layer to layer are in the box's space.
Run layers_within(const WorldBox& box, const dvec3& start, const dvec3& step) {
  double low = 0;
  double high = VoxelGrid::height - 1;
  for (int axis = 0; axis < 3; ++axis) {
    if (step[axis] == 0) {
      if (start[axis] < box.min[axis] || start[axis] > box.max[axis]) return {0, -1};
      continue;
    }
    const double first = (box.min[axis] - start[axis]) / step[axis];
    const double second = (box.max[axis] - start[axis]) / step[axis];
    low = std::max(low, std::min(first, second));
    high = std::min(high, std::max(first, second));
  }
  return low <= high ? Run{int(std::ceil(low)), int(high)} : Run{0, -1};
}

}  // namespace

ReachWriter::ReachWriter(const TileVoxels& voxels, const Player& player, std::vector<EyeCell>& cells)
    : voxels_(voxels), player_(player), cells_(cells), newest_(stacks_a_side * stacks_a_side, no_index) {}

inline EyeCell& ReachWriter::cell(int x, int y, int z) {
  uint32_t& newest = newest_[(x & (stacks_a_side - 1)) + (z & (stacks_a_side - 1)) * stacks_a_side];
  for (uint32_t i = newest; i != no_index && i >= first_; i = older_[i]) {
    if (cells_[i].coordinates.y == y) return cells_[i];
  }
  older_.push_back(newest);
  newest = uint32_t(cells_.size());
  return cells_.emplace_back(ivec3(x, y, z));
}

/// `eyes` has a bit for each voxel from `start` upwards.
void ReachWriter::add(const ivec3& start, uint64_t eyes) {
  const int x = start.x + voxels_.origin.x;
  const int z = start.z + voxels_.origin.z;
  const int column = (x & 7) + 8 * (z & 7);
  for (int y = start.y + voxels_.origin.y; eyes != 0; y = (y | 7) + 1) {
    const uint64_t layers = (eyes << (y & 7)) & 0xff;
    eyes >>= 8 - (y & 7);
    if (layers == 0) continue;
    auto& reach = cell(x >> cell_shift, y >> cell_shift, z >> cell_shift).reach;
    for (size_t layer = 0; layer < reach.size(); ++layer) reach[layer] |= (layers >> layer & 1) << column;
  }
}

/// Moves eyes into a column, and returns those that no solid has stopped.
uint64_t ReachWriter::lean(const ivec3& start, uint64_t eyes) {
  eyes &= ~voxels_.grid.above(start, Trait::solid);
  add(start, eyes);
  return eyes;
}

void ReachWriter::add(const Floor& floor, const Floors& floors) {
  const VoxelGrid& grid = voxels_.grid;
  // Bit 0 is the floor's voxel. A see-through floor just above it, such as a grate, can be stood on as well.
  const int ceiling = std::countr_zero(grid.above(floor.voxel, Trait::solid) & ~uint64_t{1});
  const int highest_floor = int(std::bit_width(grid.above(floor.voxel, Trait::floor) & bit_range(1, player_.headroom)));
  const int highest = std::min(std::max(highest_floor - 1, 0) + player_.highest_eye, ceiling - 1);
  const uint64_t eyes = bit_range(std::min(player_.lowest_eye, highest), highest);
  add(floor.voxel, eyes);

  for (size_t side = 0; side < 4; ++side) {
    // Where the floor goes on at the same height with nothing in the way, its own eyes are the margin.
    if (floors.is_level(floor, side) && floors.all()[floor.neighbours[side]].headroom >= highest) continue;
    uint64_t ahead = eyes;
    for (int out = 1; out <= player_.margin && ahead != 0; ++out) {
      const ivec3 start = floor.voxel + directions[side] * out;
      ahead = lean(start, ahead);
      for (const size_t turned : {(side + 1) % 4, (side + 3) % 4}) {
        uint64_t aside = floors.is_level(floor, turned) ? 0 : ahead;
        for (int along = 1; along <= player_.margin && aside != 0; ++along) {
          aside = lean(start + directions[turned] * along, aside);
        }
      }
    }
  }
}

void ReachWriter::add(int x, int z, Run run) {
  for (int y = run.bottom; y <= run.top; y += 64) lean({x, y, z}, bit_range(0, std::min(run.top - y, 63)));
}

void ReachWriter::add(const Volume& volume) {
  const dmat3 box_from_world = inverse(dmat3(volume.world_from_box.linear));
  const dmat3 steps = box_from_world * double(player_.voxel_m);
  const dvec3 origin =
      box_from_world * ((dvec3(voxels_.origin) + 0.5) * double(player_.voxel_m) - volume.world_from_box.translation);
  // The box grows so that it holds the centre of every voxel that it enters.
  const dvec3 growth = (abs(steps[0]) + abs(steps[1]) + abs(steps[2])) * 0.499;
  const WorldBox box{dvec3(volume.box.min) - growth, dvec3(volume.box.max) + growth};

  std::vector<VoxelGrid::Obstacle> obstacles;
  const int border = player_.border;
  for (int z = border; z < border + tile_voxels; ++z) {
    for (int x = border; x < border + tile_voxels; ++x) {
      const Run inside = layers_within(box, origin + steps * dvec3(x, 0, z), steps[1]);
      if (inside.top < inside.bottom) continue;
      bool buried = voxels_.grid.find_obstacles(x, z, obstacles);
      int bottom = inside.bottom;
      for (const auto& obstacle : obstacles) {
        if (!buried) add(x, z, {bottom, std::min(obstacle.top, inside.top)});
        bottom = std::max(bottom, obstacle.top + 1);
        buried = obstacle.buried;
      }
      add(x, z, {bottom, inside.top});
    }
  }
}

}  // namespace sightline::bake
