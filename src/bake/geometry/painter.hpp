#pragma once

#include "bake/geometry/clusters.hpp"
#include "bake/geometry/original.hpp"
#include "bake/geometry/swatches.hpp"

namespace sightline::bake::lod {

/// Gives the faces of one mesh their looks, and its coarse faces their attributes.
class Painter {
 public:
  /// `used` are those of `materials` that the mesh is drawn with.
  Painter(const Geometry& geometry, std::span<const PackedVertex> vertices, std::span<const uint32_t> used,
          std::span<const Material> materials, const Swatches& swatches);

  std::vector<Look> looks() const;
  /// See find_regions.
  std::vector<vec3> vertex_tones() const;

  /// The corners of a coarse face. One that has spread over other faces takes on their mean normal and colour.
  std::array<PackedVertex, 3> paint(const Surface& surface, uint32_t face, const Original& original, float error) const;

 private:
  uvec3 vertices_of(uint32_t triangle) const;
  std::array<Paint, 3> paints_of(const uvec3& vertices) const;
  vec3 texel_at(const Paint& paint, float texels = 0) const;
  vec3 color_at(const Paint& paint) const { return texel_at(paint) * vec3(paint.color); }
  float detail_of(const std::array<Paint, 3>& corners) const;
  void turn_normals(const uvec3& vertices, std::span<const Original::Hit> hits, std::span<PackedVertex> corners) const;
  void recolor(const uvec3& vertices, std::span<const Original::Hit> hits, std::span<PackedVertex> corners) const;

  const Geometry& geometry_;
  std::span<const PackedVertex> vertices_;
  const Swatches& swatches_;
  const pack::TextureUseT* texture_;
  bool texture_varies_ = false;  ///< The materials differ in their base colour textures.
  bool other_textures_ = false;
  bool two_sided_ = true;
};

}  // namespace sightline::bake::lod
