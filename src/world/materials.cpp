#include "world/materials.hpp"

namespace sightline::world {

using pack::from_pack;

MaterialRows::MaterialRows(const pack::Reader& reader, const pack::TablePage& page, uint32_t texture_count) {
  const auto add_use = [&](const pack::TextureUse* use) {
    if (!use) return no_index;
    reader.require(use->texture() < texture_count && std::max(use->wrap_u(), use->wrap_v()) <= pack::Wrap::mirror,
                   "a material names a texture or a wrap mode that does not exist");
    uses.push_back({.u_axis = from_pack(*use->u_axis()),
                    .v_axis = from_pack(*use->v_axis()),
                    .offset = from_pack(*use->offset()),
                    .second_uv_set = use->second_uv_set()});
    bindings.push_back({use->texture(), {use->wrap_u(), use->wrap_v(), use->nearest()}});
    return uint32_t(uses.size() - 1);
  };

  const auto stored = reader.read_table<pack::MaterialPage>(page.blob());
  reader.require(stored->materials()->size() == page.rows(), "a page of materials has the wrong length");
  for (const pack::Material* material : *stored->materials()) {
    reader.require(material->alpha_mode() <= pack::AlphaMode::blended, "a material has an unknown alpha mode");
    materials.push_back(
        {.base_color = from_pack(*material->base_color()),
         .emissive = from_pack(*material->emissive()),
         .alpha_cutoff = material->alpha_cutoff(),
         .metallic = material->metallic(),
         .roughness = material->roughness(),
         .normal_scale = material->normal_scale(),
         .occlusion_strength = material->occlusion_strength(),
         .textures = {add_use(material->base_color_texture()), add_use(material->metallic_roughness_texture()),
                      add_use(material->normal_texture()), add_use(material->occlusion_texture()),
                      add_use(material->emissive_texture())},
         .flags = (material->unlit() ? shared::material_unlit : 0) |
                  (material->double_sided() ? shared::material_double_sided : 0),
         .material_class = uint32_t(material->alpha_mode())});
  }
}

std::vector<pack::TextureT> read_textures(const pack::Reader& reader, const pack::TablePage& page) {
  const auto stored = reader.read_table<pack::TexturePage>(page.blob());
  reader.require(stored->textures()->size() == page.rows(), "a page of textures has the wrong length");
  std::vector<pack::TextureT> textures;
  for (const pack::Texture* row : *stored->textures()) {
    pack::TextureT& texture = textures.emplace_back();
    row->UnPackTo(&texture);
    const uint32_t side = std::max(texture.width, texture.height);
    reader.require(texture.format == pack::TextureFormat::rgba8 && std::has_single_bit(texture.width) &&
                       std::has_single_bit(texture.height) && side <= pack::max_texture_side &&
                       texture.mips.size() == size_t(std::bit_width(side)),
                   "a texture has an unknown format or size");
    for (uint32_t mip = 0; mip < texture.mips.size(); ++mip) {
      const uint32_t texels = std::max(texture.width >> mip, 1U) * std::max(texture.height >> mip, 1U);
      reader.require(texture.mips[mip].bytes() == texels * 4, "a texture's mip has the wrong size");
    }
  }
  return textures;
}

Range Materials::add(uint32_t first_material, MaterialRows rows) {
  const Range range = uses.append(rows.uses);
  for (uint32_t i = 0; i < range.count; ++i) beside(bindings, range.first + i) = rows.bindings[i];
  for (uint32_t i = 0; i < rows.materials.size(); ++i) {
    for (uint32_t& use : rows.materials[i].textures) use += use == no_index ? 0 : range.first;
    materials.edit(first_material + i) = rows.materials[i];
    beside(baked_factors_, first_material + i) = factors(first_material + i);
  }
  return range;
}

MaterialFactors Materials::factors(uint32_t material) const {
  const shared::Material& row = materials[material];
  return {std::bit_cast<Vec4>(row.base_color), to_api(row.emissive), row.metallic, row.roughness};
}

std::optional<uint32_t> Materials::set_factors(uint32_t material, const MaterialFactors& factors) {
  const auto values = std::bit_cast<std::array<float, sizeof factors / sizeof(float)>>(factors);
  if (!std::ranges::all_of(values, [](float value) { return value >= 0 && std::isfinite(value); })) {
    fail(ErrorCode::invalid_argument, "a material's factors must be finite and not negative");
  }
  const uint32_t before = style_flags(material);
  shared::Material& row = materials.edit(material);
  row.base_color = std::bit_cast<vec4>(factors.base_color);
  row.emissive = from_api(factors.emissive);
  row.metallic = factors.metallic;
  row.roughness = factors.roughness;
  const uint32_t after = style_flags(material);
  return after == before ? std::nullopt : std::optional(after);
}

uint32_t Materials::style_flags(uint32_t material) const {
  const MaterialFactors now = factors(material);
  const MaterialFactors& baked = baked_factors_[material];
  const bool thinned =
      materials[material].material_class == shared::class_cutout && now.base_color[3] < baked.base_color[3];
  return (now == baked ? 0 : shared::instance_restyled) | (thinned ? shared::instance_thinned : 0);
}

}  // namespace sightline::world
