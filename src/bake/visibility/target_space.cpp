#include "bake/visibility/target_space.hpp"

#include <tbb/parallel_for.h>

namespace sightline::bake::visibility {
namespace {

/// Voxels are doubled in size until there are no more than this, to bound both the pack and the rays that they take.
constexpr double max_voxels = 1 << 20;
constexpr int max_side_blocks = 16;

constexpr float max_room_height_m = 32;
/// How far the space reaches above a floor that has no ceiling.
constexpr float open_height_m = 2.4F;
/// Things lean on walls and sink into floors.
constexpr vec3 margin_m(4, 0.5F, 4);

vec3 lowest_eye(const EyeCell& block, float block_size_m) {
  const auto layer = std::ranges::find_if(block.reach, [](uint64_t bits) { return bits != 0; });
  const int bit = std::countr_zero(*layer);
  const vec3 voxel(bit % EyeCell::voxels, layer - block.reach.begin(), bit / EyeCell::voxels);
  return (vec3(block.coordinates) + (voxel + 0.5F) / float(EyeCell::voxels)) * block_size_m;
}

/// From the floor to the ceiling. Under an open sky it ends above the heads of those on the ground, since every line
/// of sight that clears the walls would cross what lies higher.
Box space_around(const EyeCell& block, bool is_stacked, float block_size_m, const Tracer& tracer, Sight& sight) {
  const vec3 eye = lowest_eye(block, block_size_m);
  const auto distance_m = [&](float up) {
    tracer.trace({eye, {0, up, 0}, max_room_height_m}, sight);
    return sight.distance_m < max_room_height_m ? std::optional(sight.distance_m) : std::nullopt;
  };
  const std::optional<float> to_ceiling_m = distance_m(1);
  if (!to_ceiling_m && is_stacked) return {};

  Box space = box_of(block.coordinates, block_size_m).grown(-0.01F);
  space.min.y = eye.y - distance_m(-1).value_or(open_height_m / 2);
  space.max.y = to_ceiling_m ? eye.y + *to_ceiling_m : std::max(eye.y, space.min.y + open_height_m);
  return {space.min - margin_m, space.max + margin_m};
}

}  // namespace

TargetVoxels find_target_voxels(std::span<const EyeCell> blocks, float block_size_m, const Tracer& tracer) {
  std::vector<Box> spaces(blocks.size());
  tbb::parallel_for(tbb::blocked_range<size_t>(0, blocks.size()), [&](const tbb::blocked_range<size_t>& range) {
    Sight sight;
    for (size_t i = range.begin(); i < range.end(); ++i) {
      const bool is_stacked = i > 0 && blocks[i - 1].coordinates + ivec3(0, 1, 0) == blocks[i].coordinates;
      spaces[i] = space_around(blocks[i], is_stacked, block_size_m, tracer, sight);
    }
  });
  std::erase_if(spaces, [](const Box& space) { return space.empty(); });
  Box bounds;
  for (const Box& space : spaces) bounds.add(space);

  TargetVoxels voxels;
  for (; voxels.side_blocks <= max_side_blocks; voxels.side_blocks *= 2) {
    voxels.size_m = float(voxels.side_blocks) * block_size_m;
    const GridBox block = cubes_of(bounds, voxels.size_m).grown(2);
    if (const dvec3 size = block.size() + 1; size.x * size.y * size.z > max_voxels) continue;

    voxels.covered.reset(block.min, block.size() + 1);
    for (const Box& space : spaces) {
      const GridBox cubes = cubes_of(space, voxels.size_m);
      for_each_cube(cubes, [&](const ivec3& voxel) { voxels.covered.set(voxels.covered.bit_of(voxel)); });
    }
    return voxels;
  }
  return {.size_m = block_size_m};
}

}  // namespace sightline::bake::visibility
