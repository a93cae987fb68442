// What all tiles of a bake share. Nothing in it changes while they are baked.
#pragma once

#include "bake/eye_space/eye_space.hpp"
#include "bake/visibility/regions.hpp"
#include "bake/visibility/target_space.hpp"
#include "bake/visibility/targets.hpp"

namespace sightline::bake::visibility {

/// The origin of bake space, in blocks: near the eye space, and a round number, so that edits seldom move it.
ivec3 choose_origin(std::span<const EyeCell> blocks);

struct Setup {
  Setup(const Scene& scene, const Level& level, std::span<const EyeCell> world_blocks, Context& bake_context);

  dvec3 origin_world() const { return dvec3(origin_blocks) * double(block_size_m); }

  Context& context;
  float block_size_m;
  ivec3 origin_blocks;
  std::vector<EyeCell> blocks;  ///< In bake space, as is all that follows.
  Surfaces surfaces;
  Tracer tracer;
  Targets targets;
  Box rough_bounds;  ///< Of the targets, rounded outwards so that edits seldom change them.
  TargetVoxels voxels;
  Regions regions;
};

/// One tile's way to the level. It notes the regions that the tile comes to depend on.
class Probe {
 public:
  explicit Probe(const Setup& setup);

  /// The result holds until the next call. Throws if the bake is cancelled.
  const Sight& trace(const Ray& ray);
  std::vector<uint32_t> targets_overlapping(const Box& box);

  /// Empty without a cache.
  std::vector<uint32_t> regions() const;

 private:
  const Setup& setup_;
  Sight sight_;
  pack::VoxelSet regions_;
  size_t work_ = 0;
};

}  // namespace sightline::bake::visibility
