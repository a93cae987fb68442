// Where a cutout material is certain to be opaque, at whatever mip the renderer samples it.
#pragma once

#include <vector>

#include "bake/scene.hpp"

namespace sightline::bake::visibility {

class CutoutMask {
 public:
  CutoutMask(const Scene& scene, const Material& material);

  /// Whether no point of the geometry is ever cut away.
  bool solid(const Geometry& geometry) const;

  /// Whether a triangle is opaque in all of the pixel that shows the point with the barycentric `weights` of its
  /// second and third corners, from `distance_m` away along `direction_world`.
  bool opaque(const Geometry& geometry, const mat3& world_from_mesh, uint32_t triangle, vec2 weights,
              const vec3& direction_world, float distance_m) const;

 private:
  /// Each texel has the least alpha of the full-size texels under it.
  struct Mip {
    ivec2 size{1};
    std::vector<uint8_t> least_alpha;
  };

  bool passes(uint8_t texture_alpha, float vertex_alpha) const;
  uint8_t least_alpha_around(vec2 uv, float footprint_texels) const;

  const Material& material_;
  std::vector<Mip> mips_;
};

}  // namespace sightline::bake::visibility
