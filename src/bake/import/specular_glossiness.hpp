// KHR_materials_pbrSpecularGlossiness in terms of metallic-roughness.
#pragma once

#include <functional>

#include "bake/import/files.hpp"
#include "bake/scene.hpp"

namespace sightline::bake {

// Colours are linear.

struct SpecularGlossiness {
  vec4 diffuse{1};
  vec3 specular{1};
  float glossiness = 1;
};

struct MetallicRoughness {
  vec4 base_color{1};
  float metallic = 1;
  float roughness = 1;
};

MetallicRoughness to_metallic_roughness(const SpecularGlossiness& surface);

/// The functions give encoded images, which are taken to cover the surface alike. `diffuse` may be empty.
struct SpecularGlossinessMaps {
  SpecularGlossiness factors;
  std::function<Bytes()> diffuse;
  std::function<Bytes()> specular_glossiness;
};

/// Encodes the base colour map for ImageKind::color, and the metallic-roughness map for ImageKind::data.
Bytes convert_maps(const SpecularGlossinessMaps& maps, ImageKind kind);

}  // namespace sightline::bake
