#include "bake/visibility/view_cell.hpp"

namespace sightline::bake::visibility {
namespace {

template <class Visit>
void for_each_voxel(std::span<const EyeCell> blocks, Visit&& visit) {
  for (const EyeCell& block : blocks) {
    for (int y = 0; y < EyeCell::voxels; ++y) {
      for (uint64_t bits = block.reach[y]; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        visit(block.coordinates * EyeCell::voxels + ivec3(bit % EyeCell::voxels, y, bit / EyeCell::voxels));
      }
    }
  }
}

}  // namespace

ViewCell::ViewCell(std::span<const EyeCell> blocks, float block_size_m)
    : voxel_size_m_(block_size_m / EyeCell::voxels) {
  for (const EyeCell& block : blocks) blocks_.push_back(block.coordinates);
  GridBox box;
  for_each_voxel(blocks, [&](const ivec3& voxel) { box.add(voxel); });
  reach_.reset(box.min, box.size() + 1);
  for_each_voxel(blocks, [&](const ivec3& voxel) {
    reach_.set(reach_.bit_of(voxel));
    voxels_.emplace_back(voxel - box.min);
  });
  // Shrunk, so that a point on the bounds lies in a voxel of this cell.
  bounds_ = Box{vec3(box.min) * voxel_size_m_, vec3(box.max + 1) * voxel_size_m_}.grown(-voxel_size_m_ / 256);
}

vec3 ViewCell::random_eye(Random& random) const {
  const ivec3 voxel = reach_.min + ivec3(voxels_[random.below(voxels_.size())]);
  return (vec3(voxel) + random.fractions()) * voxel_size_m_;
}

vec3 ViewCell::outer_eye(Random& random) const {
  return eye_near(bounds_.center() + random.offset() * bounds_.size() * 1.5F, random);
}

vec3 ViewCell::eye_near(const vec3& point, Random& random) const {
  vec3 outside = clamp(point, bounds_.min, bounds_.max);
  if (contains(outside)) return outside;
  vec3 inside = random_eye(random);
  if (const vec3 other = random_eye(random); distance(other, outside) < distance(inside, outside)) inside = other;
  for (int step = 0; step < 4; ++step) {
    const vec3 middle = (inside + outside) / 2.F;
    (contains(middle) ? inside : outside) = middle;
  }
  return inside;
}

std::pair<float, float> ViewCell::clip(const Ray& ray) const {
  const vec3 to_min = (bounds_.min - ray.origin) / ray.direction;
  const vec3 to_max = (bounds_.max - ray.origin) / ray.direction;
  const vec3 enter = min(to_min, to_max);
  const vec3 leave = max(to_min, to_max);
  return {std::max({enter.x, enter.y, enter.z, 0.F}), std::min({leave.x, leave.y, leave.z, ray.length_m})};
}

}  // namespace sightline::bake::visibility
