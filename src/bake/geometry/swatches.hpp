// The colours that materials give to surfaces, as far as they matter from a distance.
#pragma once

#include <tbb/collaborative_call_once.h>

#include <array>

#include "bake/textures/image.hpp"

namespace sightline::bake::lod {

/// A vertex's attributes in the form in which materials use them.
struct Paint {
  vec2 uv0{0};
  vec2 uv1{0};
  vec4 color{1};

  static Paint mix(const std::array<Paint, 3>& corners, const vec3& weights);
};

/// The weights of a triangle's corners at the `n`th of any number of points that are spread evenly over it.
vec3 spread_over_triangle(uint32_t n);

/// Small copies of the scene's textures, decoded when first needed. Any thread may sample them.
class Swatches {
 public:
  explicit Swatches(const std::vector<Texture>& textures) : textures_(textures), slots_(textures.size()) {}

  /// Linear, and white where there is no texture. `texels` offsets the sample diagonally.
  vec4 sample(const pack::TextureUseT* use, const Paint& paint, float texels = 0) const;

 private:
  struct Slot {
    tbb::collaborative_once_flag decoded;
    Image image;
  };

  const std::vector<Texture>& textures_;
  mutable std::vector<Slot> slots_;
};

}  // namespace sightline::bake::lod
