#include "bake/eye_space/voxel_grid.hpp"

#include <algorithm>
#include <bit>

namespace sightline::bake {
namespace {

/// A surface that enters a voxel by less than this share of its size only touches it.
constexpr float tolerance = 1.F / 1024;

/// The voxels that an interval crosses along one axis, of the `count` that there are.
Run crossed(float low, float high, float normal, int count) {
  // Truncation rounds down only above zero, hence the offset.
  const auto voxel = [&](float at) { return int(std::min(std::max(at, -1.F), float(count)) + 1) - 1; };
  Run run{voxel(low + tolerance), voxel(high - tolerance)};
  if (run.top < run.bottom) run.bottom = run.top = normal > 0 ? run.top : run.bottom;
  return {std::max(run.bottom, 0), std::min(run.top, count - 1)};
}

}  // namespace

VoxelGrid::VoxelGrid(int width) : width_(width), lowest_(width * width, no_index), heights_(width) {
  segments_.reserve(2 * lowest_.size());
}

VoxelGrid::Segment& VoxelGrid::segment(int column, int level) {
  uint32_t below = no_index;
  uint32_t at = lowest_[column];
  for (; at != no_index && segments_[at].level < level; at = segments_[at].next) below = at;
  if (at != no_index && segments_[at].level == level) return segments_[at];
  (below == no_index ? lowest_[column] : segments_[below].next) = uint32_t(segments_.size());
  return segments_.emplace_back(level, at);
}

void VoxelGrid::mark(int column, Run run, Traits traits) {
  for (int y = run.bottom; y <= run.top; y = (y | 63) + 1) {
    const uint64_t voxels = bit_range(y & 63, std::min(run.top, y | 63) & 63);
    auto& bits = segment(column, y >> 6).bits;
    for (Traits rest = traits; rest != 0; rest &= rest - 1) bits[std::countr_zero(rest)] |= voxels;
  }
}

void VoxelGrid::add(const Corners& corners, const vec3& normal, Traits traits) {
  Corners sorted = corners;
  auto& [near, middle, far] = sorted;
  if (middle.z < near.z) std::swap(near, middle);
  if (far.z < middle.z) std::swap(middle, far);
  if (middle.z < near.z) std::swap(near, middle);

  const Run rows = crossed(near.z, far.z, normal.z, width_);
  if (far.z - near.z <= 2 * tolerance) {
    const std::array<vec2, 3> outline{near, middle, far};
    if (rows.bottom == rows.top) add_row(rows.bottom, outline.data(), 3, normal, traits);
    return;
  }

  const auto cut = [](const vec3& from, const vec3& to, float z) {
    return vec2(from) + vec2(to - from) * ((z - from.z) / (to.z - from.z));
  };
  for (int z = rows.bottom; z <= rows.top; ++z) {
    const float start = std::max(float(z), near.z);
    const float end = std::min(float(z + 1), far.z);
    std::array<vec2, 5> outline;
    int count = 0;
    outline[count++] = cut(near, far, end);
    outline[count++] = cut(near, far, start);
    outline[count++] = start < middle.z ? cut(near, middle, start) : cut(middle, far, start);
    if (start < middle.z && middle.z < end) outline[count++] = middle;
    outline[count++] = end > middle.z ? cut(middle, far, end) : cut(near, middle, end);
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

  int depth = 0;
  for (auto obstacle = obstacles.rbegin(); obstacle != obstacles.rend(); ++obstacle) {
    obstacle->buried = depth > 0;
    const bool enters = has({x, obstacle->top, z}, Trait::faces_up);
    const bool leaves = has({x, obstacle->bottom, z}, Trait::faces_down);
    depth = std::max(depth + int(enters) - int(leaves), 0);
  }
  return depth > 0;
}

}  // namespace sightline::bake
