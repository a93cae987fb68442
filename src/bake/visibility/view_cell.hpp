// The space that one set is baked for, and ways to pick eyes in it.
#pragma once

#include "bake/eye_space/eye_space.hpp"
#include "bake/visibility/grid.hpp"
#include "bake/visibility/random.hpp"

namespace sightline::bake::visibility {

/// The reach of one block of the eye space or of several, in bake space.
class ViewCell {
 public:
  ViewCell(std::span<const EyeCell> blocks, float block_size_m);

  std::span<const ivec3> blocks() const { return blocks_; }
  const Box& bounds() const { return bounds_; }

  bool contains(const vec3& point) const { return reach_.contains(cube_at(point, voxel_size_m_)); }
  /// Every point of the reach is as likely.
  vec3 random_eye(Random& random) const;
  /// Mostly on the outside of the reach, and often on an edge or a corner, from where the most is seen.
  vec3 outer_eye(Random& random) const;
  /// A point of the reach that is near `point`.
  vec3 eye_near(const vec3& point, Random& random) const;

  /// The distances between which a ray is within the bounds. The first is the larger if it never is.
  std::pair<float, float> clip(const Ray& ray) const;

 private:
  float voxel_size_m_;
  std::vector<ivec3> blocks_;
  pack::VoxelSet reach_;
  std::vector<glm::u8vec3> voxels_;  ///< Those of `reach_`, from its corner.
  Box bounds_;
};

}  // namespace sightline::bake::visibility
