// Finds the voxels of the target space that some cells see.
#pragma once

#include "bake/visibility/setup.hpp"
#include "bake/visibility/view_cell.hpp"

namespace sightline::bake::visibility {

/// A voxel counts as seen when a line of sight crosses it or one of its 26 neighbours. Rays are aimed at each voxel
/// that only a neighbour puts in the set, so the set grows until a whole shell of it has been found hidden.
class VoxelSampler {
 public:
  VoxelSampler(const Setup& setup, Probe& probe, Random& random);

  /// Starts from a line of sight that is known already.
  void add(const Ray& line);
  /// The voxels that the cells see, as ascending bits of the target space; none if they see very many.
  /// The sampler is then ready for other cells.
  std::vector<uint32_t> finish(std::span<const ViewCell* const> cells);

 private:
  void look(const vec3& eye, const vec3& direction);
  void surround(uint32_t voxel);

  const TargetVoxels& voxels_;
  Probe& probe_;
  Random& random_;
  float effort_;
  std::vector<int> neighbor_steps_;
  /// Each set has its members in a list too, in the order in which they were found.
  pack::VoxelSet crossed_;
  pack::VoxelSet seen_;
  std::vector<uint32_t> crossed_list_;
  std::vector<uint32_t> seen_list_;
};

}  // namespace sightline::bake::visibility
