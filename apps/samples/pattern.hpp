// Materials whose maps come from a function of the texture coordinates.
#pragma once

#include <functional>

#include "samples/gltf_builder.hpp"
#include "samples/procedural.hpp"

namespace sightline::samples {

struct Texel {
  vec3 color{1};  ///< sRGB.
  float height = 0;
  float roughness = 1;  ///< Multiplies the material's.
  float alpha = 1;
};

struct Pattern {
  std::function<Texel(vec2 uv)> texel;
  ivec2 pixels{256};
  float relief = 0;  ///< How high a height of 1 is, as a fraction of the width. 0 for no normal map.
  Wrap wrap = Wrap::repeat;
};

/// Adds `material` with the pattern's colour map (also as its emissive map, if it glows), its normal map if it has
/// relief, and its roughness map if the roughness varies.
MaterialId add_patterned(GltfBuilder& gltf, MaterialDef material, const Pattern& pattern);

}  // namespace sightline::samples
