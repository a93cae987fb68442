#include "bake/visibility/overlooks.hpp"

#include <bit>
#include <numbers>

namespace sightline::bake::visibility {
namespace {

constexpr int side = EyeCell::voxels;
constexpr size_t least_targets = 1024;
constexpr int rays = 16;
constexpr int least_open_rays = 5;
/// A ray that leaves the level sooner tells only that the eye is near its edge.
constexpr float least_crossing_m = 32;

bool is_open(const Ray& ray, const Box& level, Probe& probe) {
  const vec3 end = ray.at(least_crossing_m);
  return level.contains({end.x, level.min.y, end.z}) && probe.trace(ray).hits.empty();
}

/// Looks all round, level, from the top of a layer's voxels.
bool overlooks(const Setup& setup, const ivec3& first_voxel, uint64_t layer, Probe& probe, Random& random) {
  int open_rays = 0;
  for (int ray = 0; ray < rays && open_rays + rays - ray >= least_open_rays; ++ray) {
    const int start = int(random.below(side * side));
    const int bit = (start + std::countr_zero(std::rotr(layer, start))) % (side * side);
    const vec3 voxel = first_voxel + ivec3(bit % side, 0, bit / side);
    const float angle = (float(ray) + random.fraction()) * 2 * std::numbers::pi_v<float> / rays;
    const vec3 eye = (voxel + vec3(0.5F, 0.99F, 0.5F)) * (setup.block_size_m / side);
    open_rays += is_open({eye, {std::cos(angle), 0, std::sin(angle)}}, setup.rough_bounds, probe);
  }
  return open_rays >= least_open_rays;
}

}  // namespace

bool clears_overlooks(const Setup& setup) { return setup.targets.size() >= least_targets; }

void clear_overlooks(const Setup& setup, ReachMap& reach, Probe& probe, Random& random) {
  if (!clears_overlooks(setup)) return;
  for (auto& [block, layers] : reach) {
    for (int y = side - 1; y >= 0; --y) {
      if (layers[y] == 0) continue;
      if (!overlooks(setup, from_api(block) * side + ivec3(0, y, 0), layers[y], probe, random)) break;
      layers[y] = 0;
    }
  }
}

}  // namespace sightline::bake::visibility
