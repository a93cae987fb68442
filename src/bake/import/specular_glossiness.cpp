#include "bake/import/specular_glossiness.hpp"

#include <algorithm>

#include "bake/textures/codecs.hpp"
#include "bake/textures/srgb.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

constexpr float dielectric_reflectance = 0.04F;

float brightness(const vec3& color) { return dot(color, vec3(0.2126F, 0.7152F, 0.0722F)); }

/// The nearest texel to one of a grid of `size`, in linear light.
vec4 sample(const Image& image, size_t x, size_t y, uvec2 size) {
  const glm::u8vec4 texel = image.texels[y * image.height / size.y * image.width + x * image.width / size.x];
  return {linear_from_srgb(texel), float(texel.a) / 255};
}

/// A map that cannot be read counts as the given texel, so that the other one is not lost with it.
Image decode_or(const std::function<Bytes()>& read, glm::u8vec4 texel) {
  try {
    if (read) return decode_image(read());
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the other result reports it.
  }
  return {1, 1, {texel}};
}

}  // namespace

// With base colour B, metalness m and the reflectance r of a dielectric, glTF defines
//   specular = r (1 - m) + B m    and    diffuse (1 - max(specular)) = B (1 - r) (1 - m).
// Eliminating B leaves a quadratic in m, which is solved for the brightness.
MetallicRoughness to_metallic_roughness(const SpecularGlossiness& surface) {
  constexpr float r = dielectric_reflectance;
  const vec3 specular = surface.specular;
  const vec3 unreflected = vec3(surface.diffuse) * ((1 - std::max({specular.r, specular.g, specular.b})) / (1 - r));
  const float b = brightness(unreflected) + brightness(specular) - 2 * r;
  const float c = r - brightness(specular);
  const float metallic = c >= 0 ? 0 : std::clamp((std::sqrt(b * b - 4 * r * c) - b) / (2 * r), 0.F, 1.F);
  // The two equations give B (1 - m) and B m, whose sum needs no division.
  const vec3 base_color = unreflected + (c >= 0 ? vec3(0) : specular - r * (1 - metallic));
  return {vec4(clamp(base_color, 0.F, 1.F), surface.diffuse.a), metallic, 1 - surface.glossiness};
}

Bytes convert_maps(const SpecularGlossinessMaps& maps, ImageKind kind) {
  // Each result fails with the map that it stands for, so that a warning names the right one.
  const bool for_color = kind == ImageKind::color;
  const glm::u8vec4 white(255);
  const Image diffuse = for_color && maps.diffuse ? decode_image(maps.diffuse()) : decode_or(maps.diffuse, white);
  const Image gloss =
      for_color ? decode_or(maps.specular_glossiness, glm::u8vec4(0)) : decode_image(maps.specular_glossiness());

  const uvec2 size(std::max(diffuse.width, gloss.width), std::max(diffuse.height, gloss.height));
  Image result{size.x, size.y};
  result.texels.reserve(size_t(size.x) * size.y);
  for (size_t y = 0; y < size.y; ++y) {
    for (size_t x = 0; x < size.x; ++x) {
      const vec4 shine = sample(gloss, x, y, size) * vec4(maps.factors.specular, maps.factors.glossiness);
      const MetallicRoughness texel =
          to_metallic_roughness({sample(diffuse, x, y, size) * maps.factors.diffuse, shine, shine.a});
      result.texels.push_back(for_color
                                  ? glm::u8vec4(srgb_from_linear(texel.base_color), texel.base_color.a * 255 + 0.5F)
                                  : glm::u8vec4(vec4(1, texel.roughness, texel.metallic, 1) * 255.F + 0.5F));
    }
  }
  return encode_png(result);
}

}  // namespace sightline::bake
