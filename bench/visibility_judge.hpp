// Compares baked visibility with what dense rays see from eyes that the bake never sampled.
#pragma once

#include "bake/visibility/setup.hpp"
#include "pack/visibility_tile.hpp"

namespace sightline::bench {

/// Boxes are counted apart within this distance, where they are harder to cull.
inline constexpr float near_box_m = 40;

struct BoxCounts {
  double hidden = 0;
  double hidden_culled = 0;
  double visible = 0;
  double visible_culled = 0;

  BoxCounts& operator+=(const BoxCounts& other);
};

struct Verdict {
  double wrong_ppm = 0;  ///< Of the full sphere. A pixel counts once for each missing piece in it.
  double listed_pieces = 0;
  double listed_triangles = 0;
  double seen_triangles = 0;  ///< All those of each node that is seen.
  BoxCounts any_boxes;
  BoxCounts near_boxes;

  Verdict& operator+=(const Verdict& other);
};

/// A random point of the eye space, in bake space.
vec3 random_eye(const bake::visibility::Setup& setup, bake::visibility::Random& random);

class Judge {
 public:
  Judge(const bake::visibility::Setup& setup, const bake::Level& level, const pack::Reader& reader);

  /// None where the eye has no set.
  std::optional<Verdict> judge(const vec3& eye, uint32_t rays, uint32_t boxes) const;

 private:
  struct Share {
    uint32_t piece = 0;
    float ppm = 0;
  };

  std::vector<Share> view_from(const vec3& eye, uint32_t rays) const;
  void judge_box(const vec3& eye, const vec3& head, const pack::VoxelSet& seen, BoxCounts& counts) const;

  const bake::visibility::Setup& setup_;
  const bake::Level& level_;
  const pack::Reader& reader_;
  pack::TargetSpace space_;
  std::vector<double> node_triangles_;
};

}  // namespace sightline::bench
