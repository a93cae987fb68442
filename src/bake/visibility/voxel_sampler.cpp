#include "bake/visibility/voxel_sampler.hpp"

#include <algorithm>
#include <utility>

namespace sightline::bake::visibility {
namespace {

constexpr float random_rays = 256;
constexpr float rays_per_voxel = 2;
/// Cells that see more, as from above the walls, hide too little to be worth the rays and the bytes.
constexpr size_t max_seen_voxels = 8192;

}  // namespace

VoxelSampler::VoxelSampler(const Setup& setup, Probe& probe, Random& random)
    : voxels_(setup.voxels), probe_(probe), random_(random), effort_(setup.context.settings().visibility.effort) {
  crossed_.reset(voxels_.covered.min, voxels_.covered.size);
  seen_ = crossed_;
  for_each_cube({ivec3(-1), ivec3(1)},
                [&](const ivec3& step) { neighbor_steps_.push_back(int(seen_.bit_of(seen_.min + step))); });
}

void VoxelSampler::add(const Ray& line) {
  walk_cubes(line, voxels_.size_m, crossed_, [&](uint32_t voxel) {
    if (crossed_.test(voxel) || !voxels_.covered.test(voxel)) return;
    crossed_.set(voxel);
    crossed_list_.push_back(voxel);
  });
}

std::vector<uint32_t> VoxelSampler::finish(std::span<const ViewCell* const> cells) {
  const auto any_eye = [&] { return cells[random_.below(cells.size())]->outer_eye(random_); };
  for (int ray = int(std::ceil(random_rays * effort_)); ray > 0; --ray) {
    const vec3 eye = any_eye();
    look(eye, random_.direction());
  }

  const auto too_many = [&] { return seen_list_.size() > max_seen_voxels; };
  size_t surrounded = 0;
  for (size_t aimed_at = 0;; ++aimed_at) {
    while (surrounded < crossed_list_.size() && !too_many()) surround(crossed_list_[surrounded++]);
    if (aimed_at == seen_list_.size() || too_many()) break;
    const uint32_t voxel = seen_list_[aimed_at];
    for (int ray = int(std::ceil(rays_per_voxel * effort_)); ray > 0 && !crossed_.test(voxel); --ray) {
      const vec3 eye = any_eye();
      const vec3 way = (vec3(seen_.voxel_of(voxel)) + random_.fractions()) * voxels_.size_m - eye;
      if (dot(way, way) > 0) look(eye, normalize(way));
    }
  }

  for (const uint32_t voxel : crossed_list_) crossed_.clear(voxel);
  for (const uint32_t voxel : seen_list_) seen_.clear(voxel);
  crossed_list_.clear();
  if (too_many()) seen_list_.clear();
  std::ranges::sort(seen_list_);
  return std::exchange(seen_list_, {});
}

void VoxelSampler::look(const vec3& eye, const vec3& direction) {
  add({eye, direction, probe_.trace({eye, direction}).distance_m});
}

void VoxelSampler::surround(uint32_t voxel) {
  for (const int step : neighbor_steps_) {
    const uint32_t neighbor = voxel + step;
    if (seen_.test(neighbor) || !voxels_.covered.test(neighbor)) continue;
    seen_.set(neighbor);
    seen_list_.push_back(neighbor);
  }
}

}  // namespace sightline::bake::visibility
