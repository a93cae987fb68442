#include "samples/pattern.hpp"

#include <algorithm>

namespace sightline::samples {
namespace {

Rgba to_bytes(vec3 color, float alpha = 1) { return {clamp(glm::vec4(color, alpha), 0.0f, 1.0f) * 255.0f + 0.5f}; }

}  // namespace

MaterialId add_patterned(GltfBuilder& gltf, MaterialDef material, const Pattern& pattern) {
  const int width = pattern.pixels.x, height = pattern.pixels.y;
  std::vector<Texel> texels;
  texels.reserve(width * height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) texels.push_back(pattern.texel((vec2(x, y) + 0.5f) / vec2(pattern.pixels)));
  }
  const auto at = [&](int x, int y) -> const Texel& { return texels[y * width + x]; };
  const auto add_map = [&](const char* use, ImageFormat format, const Image& image) {
    return gltf.add_texture(image, {material.name + use, format, pattern.wrap, pattern.wrap});
  };

  const ImageFormat format = material.alpha_mode == AlphaMode::opaque ? ImageFormat::jpeg : ImageFormat::png;
  const auto color = [&](int x, int y) { return to_bytes(at(x, y).color, at(x, y).alpha); };
  material.base_color_texture = add_map("_color", format, make_image(width, height, color));
  if (material.emissive != vec3(0)) material.emissive_texture = material.base_color_texture;

  if (pattern.relief > 0) {
    const auto normal = [&](int x, int y) {
      const vec2 fall{at((x + width - 1) % width, y).height - at((x + 1) % width, y).height,
                      at(x, (y + 1) % height).height - at(x, (y + height - 1) % height).height};
      return to_bytes(normalize(vec3(fall * pattern.relief * static_cast<float>(width) / 2.0f, 1)) * 0.5f + 0.5f);
    };
    material.normal_texture = add_map("_normal", ImageFormat::jpeg, make_image(width, height, normal));
  }
  if (std::ranges::any_of(texels, [](const Texel& texel) { return texel.roughness != 1; })) {
    const auto roughness = [&](int x, int y) { return to_bytes({1, at(2 * x, 2 * y).roughness, 1}); };
    material.metallic_roughness_texture =
        add_map("_roughness", ImageFormat::jpeg, make_image(width / 2, height / 2, roughness));
  }
  return gltf.add_material(material);
}

}  // namespace sightline::samples
