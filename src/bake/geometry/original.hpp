#pragma once

#include "bake/geometry/box_tree.hpp"
#include "bake/geometry/surface.hpp"

namespace sightline::bake::lod {

/// A surface before it was simplified, kept to tell what each coarse face has come to stand for.
class Original {
 public:
  struct Hit {
    uint32_t face = 0;
    vec3 weights{0};   ///< Of its corners.
    float height = 0;  ///< Above the coarse face.
    vec3 probe{0};     ///< The weights of the coarse face's corners.
  };

  explicit Original(const Surface& surface);

  /// For faces that something else stands for.
  void forget(std::span<const uint32_t> faces);

  /// Replaces `hits` with what is seen when looking down on a few points of `shape`, from within `reach`.
  void look_through(const Shape& shape, float reach, std::vector<Hit>& hits) const;

  /// Collapses keep points on the original, so rounded things shrink. This moves the free points of `surface` until
  /// its faces lie amid what they stand for.
  void refit(Surface& surface, float tolerance) const;

 private:
  std::vector<Shape> shapes_;
  BoxTree tree_;
};

}  // namespace sightline::bake::lod
