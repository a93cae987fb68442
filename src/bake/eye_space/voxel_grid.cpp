#include "bake/eye_space/voxel_grid.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

namespace sightline::bake {
namespace {

/// A surface that enters a voxel by less than this share of its size only touches it.
constexpr float tolerance = 1.F / 1024;

/// The voxels that an interval crosses along one axis, of the `count` that there are.
inline Run crossed(float low, float high, float normal, int count) {
  // Truncation rounds down only above zero, hence the offset.
  const auto voxel = [&](float at) { return int(std::min(std::max(at, -1.F), float(count)) + 1) - 1; };
  Run run{voxel(low + tolerance), voxel(high - tolerance)};
  if (run.top < run.bottom) run.bottom = run.top = normal > 0 ? run.top : run.bottom;
  return {std::max(run.bottom, 0), std::min(run.top, count - 1)};
}

/// An edge as a function from z to x and y.
struct Edge {
  Edge(const vec3& near, const vec3& far) : start(near), slope(vec2(far - near) / std::max(far.z - near.z, 1e-20F)) {}

  vec2 at(float z) const { return vec2(start) + slope * (z - start.z); }

  vec3 start;
  vec2 slope;
};

/// A triangle as a row of voxels meets it: one edge spans all of its z, and two meet at a bend.
struct Sweep {
  static Sweep of(const Triangle& triangle) {
    auto [near, middle, far] = triangle.corners;
    if (middle->z < near->z) std::swap(near, middle);
    if (far->z < middle->z) std::swap(middle, far);
    if (middle->z < near->z) std::swap(near, middle);
    return {{*near, *far}, {*near, *middle}, {*middle, *far}};
  }

  Edge whole;
  Edge before_bend;
  Edge after_bend;
};

}  // namespace

VoxelGrid::VoxelGrid(int width)
    : width_(width), lowest_(width * width, no_index), first_crossing_(lowest_), heights_(width) {
  segments_.reserve(2 * lowest_.size());
}

inline VoxelGrid::Segment& VoxelGrid::segment(int column, int level) {
  uint32_t below = no_index;
  uint32_t at = lowest_[column];
  for (; at != no_index && segments_[at].level < level; at = segments_[at].next) below = at;
  if (at != no_index && segments_[at].level == level) return segments_[at];
  (below == no_index ? lowest_[column] : segments_[below].next) = uint32_t(segments_.size());
  return segments_.emplace_back(level, at);
}

inline void VoxelGrid::mark(int column, Run run, Traits traits) {
  for (int y = run.bottom; y <= run.top; y = (y | 63) + 1) {
    const uint64_t voxels = bit_range(y & 63, std::min(run.top, y | 63) & 63);
    auto& bits = segment(column, y >> 6).bits;
    for (size_t i = 0; i < bits.size(); ++i) bits[i] |= voxels & -uint64_t{traits >> i & 1};
  }
}

void VoxelGrid::add(const Triangle& triangle, const vec3& normal, Traits traits) {
  const auto& [corners, low, high] = triangle;
  const Run rows = crossed(low.z, high.z, normal.z, width_);
  const Run columns = crossed(low.x, high.x, normal.x, width_);
  if (rows.top < rows.bottom || columns.top < columns.bottom) return;
  // Most triangles are smaller than a voxel, and their bounding boxes take in few voxels that their neighbours do not.
  if (std::max({high.x - low.x, high.y - low.y, high.z - low.z}) <= 1) {
    const Run layers = crossed(low.y, high.y, normal.y, height);
    for (int z = rows.bottom; z <= rows.top; ++z) {
      for (int x = columns.bottom; x <= columns.top; ++x) mark(x + z * width_, layers, traits);
    }
    return;
  }

  if (high.z - low.z <= 2 * tolerance) {
    const std::array<vec2, 3> outline{triangle[0], triangle[1], triangle[2]};
    add_row(rows.bottom, outline.data(), 3, normal, traits);
    return;
  }

  const auto [whole, before_bend, after_bend] = Sweep::of(triangle);
  const vec3& bend = after_bend.start;
  for (int z = rows.bottom; z <= rows.top; ++z) {
    const float start = std::max(float(z), low.z);
    const float end = std::min(float(z + 1), high.z);
    std::array<vec2, 5> outline;
    int count = 0;
    outline[count++] = whole.at(end);
    outline[count++] = whole.at(start);
    outline[count++] = start < bend.z ? before_bend.at(start) : after_bend.at(start);
    if (start < bend.z && bend.z < end) outline[count++] = bend;
    outline[count++] = end > bend.z ? after_bend.at(end) : before_bend.at(end);
    add_row(z, outline.data(), count, normal, traits);
  }
}

/// `outline` is the convex part of a triangle that lies in the row, as x and y.
void VoxelGrid::add_row(int z, const vec2* outline, int count, const vec3& normal, Traits traits) {
  vec2 low = outline[0];
  vec2 high = low;
  for (int i = 1; i < count; ++i) {
    low = min(low, outline[i]);
    high = max(high, outline[i]);
  }
  const Run columns = crossed(low.x, high.x, normal.x, width_);
  const Run layers = crossed(low.y, high.y, normal.y, height);
  if (layers.bottom >= layers.top || high.x - low.x <= 2 * tolerance ||
      (low.x >= float(columns.top) && high.x <= float(columns.bottom + 1))) {
    for (int x = columns.bottom; x <= columns.top; ++x) mark(x + z * width_, layers, traits);
    return;
  }

  // Within a column, a convex outline is lowest and highest at the ends of its edges' parts.
  for (int x = columns.bottom; x <= columns.top; ++x) heights_[x] = {high.y, low.y};
  for (int i = 0, previous = count - 1; i < count; previous = i++) {
    vec2 left = outline[previous];
    vec2 right = outline[i];
    if (right.x < left.x) std::swap(left, right);
    if (right.x == left.x) continue;
    const float slope = (right.y - left.y) / (right.x - left.x);
    for (int x = int(std::clamp(left.x, float(columns.bottom), float(width_))); x <= columns.top && float(x) < right.x;
         ++x) {
      const float first = left.y + slope * (std::max(float(x), left.x) - left.x);
      const float last = left.y + slope * (std::min(float(x + 1), right.x) - left.x);
      heights_[x] = {std::min(heights_[x][0], std::min(first, last)), std::max(heights_[x][1], std::max(first, last))};
    }
  }
  for (int x = columns.bottom; x <= columns.top; ++x) {
    mark(x + z * width_, crossed(heights_[x][0], heights_[x][1], normal.y, height), traits);
  }
}

void VoxelGrid::add_crossings(const Triangle& triangle, bool faces_up) {
  // The first column or row whose middle is past a coordinate. Triangles that share an edge cut it at the very same
  // point, so exactly one of them gets a column there. The middle is a little off, where kits have no seams.
  constexpr float middle_offset = 0.4871F;
  const auto first_past = [&](float at) { return int(std::clamp(at + (1 - middle_offset), 0.F, float(width_))); };

  const auto& [corners, low, high] = triangle;
  if ((first_past(high.x) - first_past(low.x)) * (first_past(high.z) - first_past(low.z)) == 0) return;

  const auto [whole, before_bend, after_bend] = Sweep::of(triangle);
  const int bend = first_past(after_bend.start.z);
  for (int z = first_past(low.z), end = first_past(high.z); z < end; ++z) {
    const float row = float(z) + middle_offset;
    vec2 left = whole.at(row);
    vec2 right = z < bend ? before_bend.at(row) : after_bend.at(row);
    if (right.x < left.x) std::swap(left, right);
    for (int x = first_past(left.x), last = first_past(right.x); x < last; ++x) {
      const float y =
          glm::mix(left.y, right.y, std::clamp((float(x) + middle_offset - left.x) / (right.x - left.x), 0.F, 1.F));
      if (y < 0 || y >= height) continue;
      uint32_t& first = first_crossing_[x + z * width_];
      crossings_.push_back({int16_t(y), int16_t(faces_up ? 1 : -1), first});
      first = uint32_t(crossings_.size() - 1);
    }
  }
}

bool VoxelGrid::find_obstacles(int x, int z, std::vector<Obstacle>& obstacles) const {
  obstacles.clear();
  for (uint32_t i = lowest_[x + z * width_]; i != no_index; i = segments_[i].next) {
    const Segment& part = segments_[i];
    const int base = part.level * 64;
    for (uint64_t rest = part[Trait::solid] | part[Trait::floor]; rest != 0;) {
      const int first = std::countr_zero(rest);
      const int last = first + std::countr_one(rest >> first) - 1;
      if (obstacles.empty() || obstacles.back().top + 1 < base + first) obstacles.push_back({{base + first}});
      obstacles.back().top = base + last;
      obstacles.back().solid |= (part[Trait::solid] & bit_range(first, last)) != 0;
      rest &= ~bit_range(first, last);
    }
  }

  for (uint32_t i = first_crossing_[x + z * width_]; i != no_index; i = crossings_[i].next) {
    // A surface between two voxels has marked either.
    const auto obstacle = std::ranges::lower_bound(obstacles, crossings_[i].y - 1, {}, &Run::top);
    if (obstacle != obstacles.end()) obstacle->depth_change += crossings_[i].depth_change;
  }
  // The depth is a winding number, exact for closed solids however they overlap. A ceiling seen from behind, as in a
  // level that has no outside, leaves it at 0.
  int depth = 0;
  for (Obstacle& obstacle : std::views::reverse(obstacles)) {
    obstacle.buried = depth > 0;
    depth = std::max(depth + obstacle.depth_change, 0);
  }
  return depth > 0;
}

}  // namespace sightline::bake
