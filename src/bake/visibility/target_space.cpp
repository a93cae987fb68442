#include "bake/visibility/target_space.hpp"

#include <tbb/parallel_for.h>

namespace sightline::bake::visibility {
namespace {

/// Voxels are doubled in size until there are no more than this, to bound both the pack and the rays that they take.
constexpr double max_voxels = 1 << 20;
constexpr int max_side_blocks = 16;

constexpr float max_room_height_m = 32;
/// How far the space reaches from an eye that has no ceiling over it, or no floor under it.
constexpr float open_height_m = 3;
/// Things lean on walls and sink into floors.
constexpr vec3 margin_m(4, 0.5F, 4);

vec3 lowest_eye(const EyeCell& block, float block_size_m) {
  const auto layer = std::ranges::find_if(block.reach, [](uint64_t bits) { return bits != 0; });
  const int bit = std::countr_zero(*layer);
  const vec3 voxel(bit % EyeCell::voxels, layer - block.reach.begin(), bit / EyeCell::voxels);
  return (vec3(block.coordinates) + (voxel + 0.5F) / float(EyeCell::voxels)) * block_size_m;
}

Box space_around(const EyeCell& block, float block_size_m, const Tracer& tracer, Sight& sight) {
  Box space = box_of(block.coordinates, block_size_m).grown(-0.01F);
  for (const float up : {-1.F, 1.F}) {
    const Ray ray{lowest_eye(block, block_size_m), {0, up, 0}, max_room_height_m};
    tracer.trace(ray, sight);
    space.add(ray.at(sight.distance_m < ray.length_m ? sight.distance_m : open_height_m));
  }
  return {space.min - margin_m, space.max + margin_m};
}

}  // namespace

TargetVoxels find_target_voxels(std::span<const EyeCell> blocks, float block_size_m, const Tracer& tracer) {
  std::vector<Box> spaces(blocks.size());
  tbb::parallel_for(tbb::blocked_range<size_t>(0, blocks.size()), [&](const tbb::blocked_range<size_t>& range) {
    Sight sight;
    for (size_t i = range.begin(); i < range.end(); ++i)
      spaces[i] = space_around(blocks[i], block_size_m, tracer, sight);
  });
  Box bounds;
  for (const Box& space : spaces) bounds.add(space);

  TargetVoxels voxels;
  for (; voxels.side_blocks <= max_side_blocks; voxels.side_blocks *= 2) {
    voxels.size_m = float(voxels.side_blocks) * block_size_m;
    const GridBox block = cubes_of(bounds, voxels.size_m).grown(2);
    if (const dvec3 size = block.size() + 1; size.x * size.y * size.z > max_voxels) continue;

    voxels.covered.reset(block.min, block.size() + 1);
    voxels.near_covered = voxels.covered;
    for (const Box& space : spaces) {
      const GridBox cubes = cubes_of(space, voxels.size_m);
      for_each_cube(cubes, [&](const ivec3& voxel) { voxels.covered.set(voxels.covered.bit_of(voxel)); });
      for_each_cube(cubes.grown(1), [&](const ivec3& voxel) { voxels.near_covered.set(voxels.covered.bit_of(voxel)); });
    }
    return voxels;
  }
  return {.size_m = block_size_m};
}

}  // namespace sightline::bake::visibility
