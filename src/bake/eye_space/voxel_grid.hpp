// The voxels that a level's surfaces cross, as sparse columns of bits.
#pragma once

#include <array>
#include <vector>

#include "base/math.hpp"

namespace sightline::bake {

/// The bits from `first` to `last`, both included and both within a word.
constexpr uint64_t bit_range(int first, int last) { return (~uint64_t{0} << first) & (~uint64_t{0} >> (63 - last)); }

/// What is known of a voxel.
enum class Trait : uint8_t {
  solid,  ///< A surface that stops a player crosses it.
  floor,  ///< A surface to stand on crosses it, solid or not.
  two_sided,
  // Where its solid surfaces face, in the order of Recast's directions.
  faces_minus_x,
  faces_plus_z,
  faces_plus_x,
  faces_minus_z,
  count
};
using Traits = uint32_t;
constexpr Traits bit(Trait trait) { return 1U << unsigned(trait); }

/// A triangle in the units of a grid.
struct Triangle {
  Triangle(const vec3& a, const vec3& b, const vec3& c)
      : corners{&a, &b, &c}, low(min(a, min(b, c))), high(max(a, max(b, c))) {}

  const vec3& operator[](size_t corner) const { return *corners[corner]; }

  std::array<const vec3*, 3> corners;
  vec3 low;
  vec3 high;
};

/// The voxels of a column from `bottom` to `top`, both included.
struct Run {
  int bottom = 0;
  int top = 0;
};

class VoxelGrid {
 public:
  /// As many voxels as a Recast heightfield is high.
  static constexpr int height = 8000;

  explicit VoxelGrid(int width);

  int width() const { return width_; }

  /// Marks every voxel that the triangle crosses (a tiny one, its bounding box), so that no path through the faces of
  /// other voxels passes it. Where it lies between two voxels it marks the one behind: levels built on a grid lose no
  /// space to it.
  void add(const Triangle& triangle, const vec3& normal, Traits traits);
  /// Records where the middle of each column passes through a one-sided triangle, to tell inside from outside.
  void add_crossings(const Triangle& triangle, bool faces_up);

  /// One bit for each of the 64 voxels from `start` upwards.
  uint64_t above(const ivec3& start, Trait trait) const {
    const int level = start.y >> 6;
    const int shift = start.y & 63;
    uint64_t bits = 0;
    for (uint32_t i = lowest_[start.x + start.z * width_]; i != no_index; i = segments_[i].next) {
      const Segment& segment = segments_[i];
      if (segment.level > level + 1) break;
      if (segment.level == level) bits = segment[trait] >> shift;
      if (segment.level == level + 1 && shift > 0) bits |= segment[trait] << (64 - shift);
    }
    return bits;
  }

  /// An unbroken run of marked voxels.
  struct Obstacle : Run {
    bool solid = false;
    int depth_change = 0;  ///< The one-sided solids entered on the way down through it, less those left.
    bool buried = false;   ///< The space above it is inside such a solid.
  };
  /// Replaces `obstacles` with those of a column, from the bottom. Returns whether the space below all is buried.
  bool find_obstacles(int x, int z, std::vector<Obstacle>& obstacles) const;

 private:
  /// 64 voxels of a column. A column's segments are linked from the bottom.
  struct Segment {
    int level = 0;
    uint32_t next = no_index;
    std::array<uint64_t, size_t(Trait::count)> bits{};

    uint64_t operator[](Trait trait) const { return bits[size_t(trait)]; }
  };

  /// A column's crossings are linked in any order.
  struct Crossing {
    int16_t y = 0;
    int16_t depth_change = 0;  ///< On the way down.
    uint32_t next = no_index;
  };

  Segment& segment(int column, int level);
  void mark(int column, Run run, Traits traits);
  void add_row(int z, const vec2* outline, int count, const vec3& normal, Traits traits);

  int width_;
  std::vector<uint32_t> lowest_;
  std::vector<Segment> segments_;
  std::vector<uint32_t> first_crossing_;
  std::vector<Crossing> crossings_;
  std::vector<vec2> heights_;  ///< Scratch: the least and greatest height in each column of a row.
};

}  // namespace sightline::bake
