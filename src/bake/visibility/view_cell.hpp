// The space that one set is baked for, and ways to pick eyes in it.
#pragma once

#include <map>
#include <optional>

#include "bake/visibility/blocks.hpp"
#include "bake/visibility/random.hpp"

namespace sightline::bake::visibility {

/// The reach of some blocks, by their coordinates.
using ReachMap = std::map<std::array<int, 3>, std::array<uint64_t, EyeCell::voxels>>;

/// The eyes that a cell is sampled from, in bake space: the reach of its blocks, and a fringe of the reach beside it.
/// What barely shows from the edge of a cell shows plainly from a step further on, where rays can find it.
class ViewCell {
 public:
  /// `reach` has the blocks and those around them.
  ViewCell(std::vector<ivec3> blocks, const ReachMap& reach, float block_size_m);

  std::span<const ivec3> blocks() const { return blocks_; }
  const Box& bounds() const { return bounds_; }

  bool contains(const vec3& point) const { return eyes_.contains(cube_at(point, voxel_size_m_)); }
  /// Every point is as likely.
  vec3 random_eye(Random& random) const;
  /// More often than not on the outside, from where the most is seen. Slits call for the others.
  vec3 outer_eye(Random& random) const;
  /// An eye that is near `point`.
  vec3 eye_near(const vec3& point, Random& random) const;

  /// The middle of the part of a ray that is within the bounds, if it has one.
  std::optional<vec3> crossing(const Ray& ray) const;

 private:
  void add(const ivec3& voxel);
  void add_fringe(const pack::VoxelSet& reach);

  float voxel_size_m_;
  std::vector<ivec3> blocks_;
  pack::VoxelSet eyes_;
  std::vector<glm::u8vec3> voxels_;  ///< Those of `eyes_`, from its corner.
  Box bounds_;
};

/// Gives each block of each cell that cell's number.
void enter_cells(std::span<const ViewCell> cells, BlockMap& cell_at);

}  // namespace sightline::bake::visibility
