#include "bake/visibility/regions.hpp"

namespace sightline::bake::visibility {
namespace {

constexpr double max_regions = 1 << 22;
/// A change of the block outdates every tile, so its sides are multiples of these.
constexpr dvec3 block_steps(8, 2, 8);
/// For the rounding errors of a walk along a ray.
constexpr float margin_regions = 0.02F;

}  // namespace

Regions::Regions(const Targets& targets, const TargetVoxels& voxels, std::span<const EyeCell> blocks,
                 float block_size_m) {
  Box bounds = targets.bounds();
  for (const EyeCell& block : blocks) bounds.add(box_of(block.coordinates, block_size_m));
  bounds.add(
      {vec3(voxels.covered.min) * voxels.size_m, vec3(voxels.covered.min + voxels.covered.size) * voxels.size_m});
  for (size_m_ = 2 * block_size_m;; size_m_ *= 2) {
    const dvec3 min = floor(dvec3(bounds.min / size_m_) / block_steps) * block_steps;
    const dvec3 size = (floor(dvec3(bounds.max / size_m_) / block_steps) + 1.0) * block_steps - min;
    if (size.x * size.y * size.z > max_regions) continue;
    block_ = {min, size};
    break;
  }

  sums_.resize(block_.volume());
  const auto add = [&](const Box& box, uint64_t key) {
    for_each_in(box.grown(margin_regions * size_m_), [&](uint32_t region) { sums_[region] += key; });
  };
  for (uint32_t target = 0; target < targets.size(); ++target) add(targets[target].bounds, targets[target].key);
  // A ray makes the voxels beside those that it crosses count as seen.
  pack::for_each_bit(voxels.covered.bits, [&](uint32_t bit) {
    const ivec3 voxel = voxels.covered.voxel_of(bit);
    add(box_of(voxel, voxels.size_m).grown(voxels.size_m), hash_of(voxel).low);
  });
}

Hash Regions::hash_of_contents(std::span<const uint32_t> regions) const {
  std::vector<uint64_t> sums;
  sums.reserve(regions.size());
  for (const uint32_t region : regions) sums.push_back(region < sums_.size() ? sums_[region] : 0);
  return hash_of(sums);
}

}  // namespace sightline::bake::visibility
