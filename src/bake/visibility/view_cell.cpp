#include "bake/visibility/view_cell.hpp"

namespace sightline::bake::visibility {
namespace {

constexpr int side = EyeCell::voxels;
constexpr int fringe_voxels = 2;

template <class Visit>
void for_each_voxel(const ReachMap& reach, const ivec3& block, Visit&& visit) {
  const auto found = reach.find(to_api(block));
  if (found == reach.end()) return;
  for (int y = 0; y < side; ++y) {
    for (uint64_t bits = found->second[y]; bits != 0; bits &= bits - 1) {
      const int bit = std::countr_zero(bits);
      visit(block * side + ivec3(bit % side, y, bit / side));
    }
  }
}

}  // namespace

ViewCell::ViewCell(std::vector<ivec3> blocks, const ReachMap& reach, float block_size_m)
    : voxel_size_m_(block_size_m / side), blocks_(std::move(blocks)) {
  GridBox around;
  for (const ivec3& block : blocks_) around.add(GridBox{block, block}.grown(1));
  eyes_.reset(around.min * side, (around.size() + 1) * side);
  pack::VoxelSet reach_around = eyes_;
  for_each_cube(around, [&](const ivec3& block) {
    for_each_voxel(reach, block, [&](const ivec3& voxel) { reach_around.set(reach_around.bit_of(voxel)); });
  });
  for (const ivec3& block : blocks_) for_each_voxel(reach, block, [&](const ivec3& voxel) { add(voxel); });
  add_fringe(reach_around);
  // Shrunk, so that a point on the bounds lies in a voxel of this cell.
  bounds_ = bounds_.grown(-voxel_size_m_ / 256);
}

void ViewCell::add(const ivec3& voxel) {
  eyes_.set(eyes_.bit_of(voxel));
  voxels_.emplace_back(voxel - eyes_.min);
  bounds_.add(box_of(voxel, voxel_size_m_));
}

/// The fringe grows through the reach only, and so never through a wall.
void ViewCell::add_fringe(const pack::VoxelSet& reach) {
  for (const ivec3& axis : {ivec3(0, 1, 0), ivec3(1, 0, 0), ivec3(0, 0, 1)}) {
    const size_t count = voxels_.size();
    for (size_t i = 0; i < count; ++i) {
      for (const ivec3& step : {axis, -axis}) {
        ivec3 voxel = eyes_.min + ivec3(voxels_[i]) + step;
        for (int n = 0; n < fringe_voxels && !eyes_.contains(voxel) && reach.contains(voxel); ++n, voxel += step) {
          add(voxel);
        }
      }
    }
  }
}

vec3 ViewCell::random_eye(Random& random) const {
  const ivec3 voxel = eyes_.min + ivec3(voxels_[random.below(voxels_.size())]);
  return (vec3(voxel) + random.fractions()) * voxel_size_m_;
}

vec3 ViewCell::outer_eye(Random& random) const {
  return eye_near(bounds_.center() + random.offset() * bounds_.size() * 0.7F, random);
}

vec3 ViewCell::eye_near(const vec3& point, Random& random) const {
  vec3 outside = min(bounds_.max, max(bounds_.min, point));
  if (contains(outside)) return outside;
  vec3 inside = random_eye(random);
  if (const vec3 other = random_eye(random); distance(other, outside) < distance(inside, outside)) inside = other;
  for (int step = 0; step < 4; ++step) {
    const vec3 middle = (inside + outside) / 2.F;
    (contains(middle) ? inside : outside) = middle;
  }
  return inside;
}

std::optional<vec3> ViewCell::crossing(const Ray& ray) const {
  const vec3 to_min = (bounds_.min - ray.origin) / ray.direction;
  const vec3 to_max = (bounds_.max - ray.origin) / ray.direction;
  const vec3 enter = min(to_min, to_max);
  const vec3 leave = max(to_min, to_max);
  const float enter_m = std::max({enter.x, enter.y, enter.z, 0.F});
  const float leave_m = std::min({leave.x, leave.y, leave.z, ray.length_m});
  return enter_m <= leave_m ? std::optional(ray.at((enter_m + leave_m) / 2)) : std::nullopt;
}

void enter_cells(std::span<const ViewCell> cells, BlockMap& cell_at) {
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    for (const ivec3& block : cells[cell].blocks()) cell_at[block] = cell;
  }
}

}  // namespace sightline::bake::visibility
