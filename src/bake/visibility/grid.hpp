// Loops over the cubes of a regular grid.
#pragma once

#include <cmath>

#include "bake/visibility/tracer.hpp"
#include "pack/bits.hpp"
#include "pack/voxel_set.hpp"

namespace sightline::bake::visibility {

/// Cubes from `min` to `max`, both included.
using GridBox = BasicBox<int>;

inline ivec3 cube_at(const vec3& point, float cube_size_m) {
  // Quicker than std::floor, for which the baseline of x86-64 has no instruction.
  const auto round_down = [](float value) { return int(value) - int(value < float(int(value))); };
  return {round_down(point.x / cube_size_m), round_down(point.y / cube_size_m), round_down(point.z / cube_size_m)};
}
inline Box box_of(const ivec3& cube, float cube_size_m) {
  return {vec3(cube) * cube_size_m, vec3(cube + 1) * cube_size_m};
}
inline GridBox cubes_of(const Box& box, float cube_size_m) {
  return {cube_at(box.min, cube_size_m), cube_at(box.max, cube_size_m)};
}

inline float gap_between(const Box& a, const Box& b) { return length(max(max(a.min - b.max, b.min - a.max), 0.F)); }

template <class Visit>
void for_each_cube(const GridBox& box, Visit&& visit) {
  for (int y = box.min.y; y <= box.max.y; ++y) {
    for (int z = box.min.z; z <= box.max.z; ++z) {
      for (int x = box.min.x; x <= box.max.x; ++x) visit(ivec3(x, y, z));
    }
  }
}

/// Calls `visit` with the bit of each cube that the ray crosses, from its origin until it ends or is outside the block.
/// Amanatides and Woo, A Fast Voxel Traversal Algorithm for Ray Tracing.
template <class Visit>
void walk_cubes(const Ray& ray, float cube_size_m, const pack::VoxelSet& block, Visit&& visit) {
  const ivec3 first = cube_at(ray.origin, cube_size_m);
  if (!block.in_block(first)) return;

  struct Axis {
    float next_m;  ///< The distance to the next face that is square to this axis.
    float step_m;
    int bit_step;
    int steps_left;
  };
  const auto along = [&](int axis, int stride) {
    const float slope = ray.direction[axis];
    const bool up = slope > 0;
    const float per_m = 1 / std::max(std::abs(slope), 1e-20F);
    const int index = first[axis] - block.min[axis];
    return Axis{std::abs(float(first[axis] + int(up)) * cube_size_m - ray.origin[axis]) * per_m, cube_size_m * per_m,
                up ? stride : -stride, up ? block.size[axis] - 1 - index : index};
  };
  Axis x = along(0, 1);
  Axis y = along(1, block.size.x * block.size.z);
  Axis z = along(2, block.size.x);

  uint32_t bit = block.bit_of(first);
  const auto advance = [&](Axis& axis) {
    if (axis.next_m > ray.length_m || axis.steps_left-- == 0) return false;
    axis.next_m += axis.step_m;
    bit += axis.bit_step;
    return true;
  };
  do {
    visit(bit);
  } while (x.next_m < y.next_m && x.next_m < z.next_m ? advance(x) : y.next_m < z.next_m ? advance(y) : advance(z));
}

}  // namespace sightline::bake::visibility
