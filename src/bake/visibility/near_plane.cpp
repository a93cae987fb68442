#include "bake/visibility/near_plane.hpp"

#include <algorithm>

#include "bake/visibility/blocks.hpp"

namespace sightline::bake::visibility {
namespace {

/// The corner of a near plane is this many times as far as its middle, in a view of 90 by 90 degrees.
constexpr float corner_per_near = std::numbers::sqrt3_v<float>;
constexpr int side = EyeCell::voxels;

/// Tests voxels against a triangle along the axes that can separate them, other than the grid's own.
/// Akenine-Möller, Fast 3D Triangle-Box Overlap Testing. Lengths are in voxels.
class Overlap {
 public:
  Overlap(const std::array<vec3, 3>& corners, float margin) {
    size_t count = 0;
    const auto add = [&](const vec3& axis) {
      const auto [low, high] = std::minmax({dot(axis, corners[0]), dot(axis, corners[1]), dot(axis, corners[2])});
      const float radius = (0.5F + margin) * dot(abs(axis), vec3(1));
      slabs_[count++] = {axis, low - radius, high + radius};
    };
    add(cross(corners[1] - corners[0], corners[2] - corners[0]));
    for (size_t edge = 0; edge < 3; ++edge) {
      for (int axis = 0; axis < 3; ++axis) add(cross(corners[(edge + 1) % 3] - corners[edge], mat3(1)[axis]));
    }
  }

  bool touches(const ivec3& voxel) const {
    return std::ranges::all_of(slabs_, [center = vec3(voxel) + 0.5F](const Slab& slab) {
      const float along = dot(slab.axis, center);
      return along >= slab.low && along <= slab.high;
    });
  }

 private:
  struct Slab {
    vec3 axis;
    float low;
    float high;
  };
  std::array<Slab, 10> slabs_{};
};

/// The bits of one layer of a block that lie in a box, which is given in the block's voxels.
uint64_t layer_mask(const GridBox& box) {
  const uint64_t row = (0xffU << box.min.x) & (0xffU >> (side - 1 - box.max.x));
  const uint64_t rows = (~uint64_t{0} << (side * box.min.z)) & (~uint64_t{0} >> (side * (side - 1 - box.max.z)));
  return row * 0x0101010101010101 & rows;
}

void carve(const std::array<vec3, 3>& corners, float margin, std::span<EyeCell* const> blocks) {
  Box bounds;
  for (const vec3& corner : corners) bounds.add(corner);
  const GridBox voxels = cubes_of(bounds.grown(margin), 1);
  std::optional<Overlap> overlap;
  for (EyeCell* block : blocks) {
    const ivec3 first = block->coordinates * side;
    if (!voxels.overlaps({first, first + side - 1})) continue;
    const GridBox within{max(voxels.min - first, 0), min(voxels.max - first, side - 1)};
    for (int y = within.min.y; y <= within.max.y; ++y) {
      for (uint64_t bits = block->reach[y] & layer_mask(within); bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        if (!overlap) overlap.emplace(corners, margin);
        if (overlap->touches(first + ivec3(bit % side, y, bit / side))) block->reach[y] &= ~(uint64_t{1} << bit);
      }
    }
  }
}

void carve_around_hiders(const Setup& setup, float margin_m, std::span<EyeCell> blocks, Probe& probe) {
  std::unordered_map<uint32_t, std::vector<EyeCell*>> blocks_near_target;
  for (EyeCell& block : blocks) {
    for (const uint32_t target : probe.targets_overlapping(reach_of(block, setup.block_size_m).grown(margin_m))) {
      blocks_near_target[target].push_back(&block);
    }
  }

  const double voxel_m = setup.block_size_m / side;
  std::vector<vec3> positions;
  for (const auto& [target, near_blocks] : blocks_near_target) {
    for (const uint32_t piece : setup.targets.pieces(target)) {
      const Surface& surface = setup.surfaces[piece];
      if (surface.hides_within_m == 0) continue;
      const mat3 linear = surface.world_from_mesh.linear / float(voxel_m);
      const vec3 offset = surface.world_from_mesh.translation / voxel_m - dvec3(setup.origin_blocks) * double{side};
      positions.clear();
      for (const vec3& position : surface.geometry->positions) positions.push_back(linear * position + offset);
      const std::vector<uint32_t>& indices = surface.geometry->indices;
      for (size_t i = 0; i < indices.size(); i += 3) {
        carve({positions[indices[i]], positions[indices[i + 1]], positions[indices[i + 2]]}, margin_m / float(voxel_m),
              near_blocks);
      }
    }
    setup.context.advance(0);
  }
}

}  // namespace

ReachMap clear_near_plane(const Setup& setup, const TileBlocks& blocks, Probe& probe) {
  std::vector<EyeCell> all = blocks.own;
  all.insert(all.end(), blocks.border.begin(), blocks.border.end());
  const float near_m = setup.context.settings().visibility.near_plane_m;
  if (near_m > 0) carve_around_hiders(setup, corner_per_near * near_m, all, probe);
  ReachMap reach;
  for (const EyeCell& block : all) reach[to_api(block.coordinates)] = block.reach;
  return reach;
}

}  // namespace sightline::bake::visibility
