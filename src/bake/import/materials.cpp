#include "bake/import/materials.hpp"

#include <algorithm>

#include "bake/import/specular_glossiness.hpp"
#include "pack/format.hpp"

namespace sightline::bake {
namespace {

using pack::AlphaMode;
using pack::to_pack;
using Draft = MaterialReader::Draft;
using Use = std::unique_ptr<pack::TextureUseT>;

constexpr double largest_factor = 65504;  // Of a 16-bit float, in which shaders may work.

auto uses_of(Material& material) {
  return std::array{&material.base_color_texture, &material.normal_texture, &material.metallic_roughness_texture,
                    &material.occlusion_texture, &material.emissive_texture};
}

float unit(Json factor, double fallback) { return float(std::clamp(factor.number(fallback), 0.0, 1.0)); }

vec4 color_of(Json factor) {
  return clamp(factor.size() == 3 ? dvec4(factor.vector(dvec3(1)), 1) : factor.vector(dvec4(1)), 0.0, 1.0);
}

pack::Wrap wrap_of(Json mode) {
  constexpr uint64_t clamp_to_edge = 33071;
  constexpr uint64_t mirrored_repeat = 33648;
  return mode.whole() == clamp_to_edge     ? pack::Wrap::clamp
         : mode.whole() == mirrored_repeat ? pack::Wrap::mirror
                                           : pack::Wrap::repeat;
}

void read_transform(Json transform, pack::TextureUseT& use) {
  const dvec2 scale = transform["scale"].vector(dvec2(1));
  const dvec2 offset = transform["offset"].vector(dvec2(0));
  if (any(greaterThan(max(abs(scale), abs(offset)), dvec2(1e9)))) transform.reject("is too large");
  const double angle = transform["rotation"].number();
  use.u_axis = to_pack(vec2(dvec2(std::cos(angle), -std::sin(angle)) * scale.x) + 0.F);
  use.v_axis = to_pack(vec2(dvec2(std::sin(angle), std::cos(angle)) * scale.y));
  use.offset = to_pack(vec2(offset));
}

class Converter {
 public:
  Converter(const Gltf& gltf, Json json, Findings& findings) : gltf_(gltf), json_(json), findings_(findings) {}

  Draft convert() && {
    Material& material = draft_.material;
    material.name = name_of(json_);
    material.double_sided = json_["doubleSided"].boolean();
    material.unlit = bool(json_.extension("KHR_materials_unlit"));
    if (const Json model = json_.extension("KHR_materials_pbrSpecularGlossiness")) {
      read_specular_glossiness(model);
    } else {
      read_metallic_roughness(json_["pbrMetallicRoughness"]);
    }
    if (!material.unlit) read_lighting();
    read_alpha();
    return std::move(draft_);
  }

 private:
  void read_metallic_roughness(Json model) {
    Material& material = draft_.material;
    material.base_color = to_pack(color_of(model["baseColorFactor"]));
    material.base_color_texture = read_use(model["baseColorTexture"], ImageKind::color);
    material.metallic = unit(model["metallicFactor"], 1);
    material.roughness = unit(model["roughnessFactor"], 1);
    if (!material.unlit)
      material.metallic_roughness_texture = read_use(model["metallicRoughnessTexture"], ImageKind::data);
  }

  void read_specular_glossiness(Json model) {
    Material& material = draft_.material;
    const SpecularGlossiness factors{color_of(model["diffuseFactor"]), color_of(model["specularFactor"]),
                                     unit(model["glossinessFactor"], 1)};
    material.base_color_texture = read_use(model["diffuseTexture"], ImageKind::color);
    if (!material.unlit)
      material.metallic_roughness_texture = read_use(model["specularGlossinessTexture"], ImageKind::data);
    if (!material.metallic_roughness_texture) {
      const MetallicRoughness converted = to_metallic_roughness(factors);
      material.base_color = to_pack(material.unlit ? factors.diffuse : converted.base_color);
      material.metallic = converted.metallic;
      material.roughness = converted.roughness;
      return;
    }

    // The conversion is not linear, so the factors go into two new images.
    SpecularGlossinessMaps maps{.factors = factors, .specular_glossiness = draft_.images.back().read};
    if (material.base_color_texture) {
      maps.diffuse = draft_.images.front().read;
    } else {
      material.base_color_texture = read_use(model["specularGlossinessTexture"], ImageKind::color);
    }
    material.base_color = to_pack(vec4(1));
    for (ImageUse& image : draft_.images) {
      image.source = hash_of(model.hash(), image.settings.kind);
      image.read = [maps, kind = image.settings.kind] { return convert_maps(maps, kind); };
    }
  }

  void read_lighting() {
    Material& material = draft_.material;
    material.normal_texture = read_use(json_["normalTexture"], ImageKind::normal);
    material.normal_scale =
        float(std::clamp(json_["normalTexture"]["scale"].number(1), -largest_factor, largest_factor));
    if (const Use& use = material.normal_texture) {
      draft_.needs.normal_map_uv = use->second_uv_set ? 1 : 0;
      draft_.needs.normal_map_from_uv = {pack::from_pack(use->u_axis), pack::from_pack(use->v_axis)};
    }
    material.occlusion_texture = read_use(json_["occlusionTexture"], ImageKind::data);
    material.occlusion_strength = unit(json_["occlusionTexture"]["strength"], 1);

    const double strength = json_.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1);
    const vec3 emissive = clamp(json_["emissiveFactor"].vector(dvec3(0)) * strength, 0.0, largest_factor);
    material.emissive = to_pack(emissive);
    if (emissive != vec3(0)) material.emissive_texture = read_use(json_["emissiveTexture"], ImageKind::color);
  }

  void read_alpha() {
    Material& material = draft_.material;
    const std::string mode = lower_case(json_["alphaMode"].string("opaque"));
    const auto cutoff = float(std::clamp(json_["alphaCutoff"].number(0.5), 0.0, 2.0));
    if (mode == "blend") {
      material.alpha_mode = AlphaMode::blended;
    } else if (mode == "mask" && cutoff > 0) {
      material.alpha_mode = AlphaMode::cutout;
      material.alpha_cutoff = cutoff;
    } else {
      if (mode != "opaque" && mode != "mask") warn("its alphaMode is unknown, and taken as OPAQUE");
      material.base_color.mutate_w(1);
    }
    if (material.base_color_texture) {
      Texture& texture = draft_.images[material.base_color_texture->texture].settings;
      texture.opaque = material.alpha_mode == AlphaMode::opaque;
      if (material.alpha_mode == AlphaMode::cutout)
        texture.alpha_cutoff = std::min(cutoff / material.base_color.w(), 2.F);
    }

    // Metal transmits nothing. Clear glass keeps some opacity, which carries its tint and its highlights.
    constexpr float clearest = 0.8F;
    const float dielectric = material.metallic_roughness_texture ? 1 : 1 - material.metallic;
    const float transmission =
        unit(json_.extension("KHR_materials_transmission")["transmissionFactor"], 0) * dielectric;
    if (transmission > 0 && !material.unlit) {
      material.alpha_mode = AlphaMode::blended;
      material.base_color.mutate_w(material.base_color.w() * (1 - clearest * transmission));
    }
  }

  Use read_use(Json info, ImageKind kind) {
    // Some exporters write -1 for no texture.
    if (info["index"].number(-1) < 0) return nullptr;
    const Json texture = gltf_["textures"].at(info["index"].whole());
    if (!texture) {
      warn("it refers to a texture that does not exist, and is drawn without it");
      return nullptr;
    }
    const Json sampler = texture["sampler"].number(-1) < 0 ? Json() : gltf_["samplers"].at(texture["sampler"].whole());
    const Json transform = info.extension("KHR_texture_transform");
    constexpr uint64_t nearest = 9728;

    auto use = std::make_unique<pack::TextureUseT>();
    use->texture = uint32_t(draft_.images.size());
    use->second_uv_set = slot_of(transform["texCoord"].whole(info["texCoord"].whole())) == 1;
    use->wrap_u = wrap_of(sampler["wrapS"]);
    use->wrap_v = wrap_of(sampler["wrapT"]);
    use->nearest = sampler["magFilter"].whole() == nearest;
    read_transform(transform, *use);
    const glm::bvec2 repeats(use->wrap_u == pack::Wrap::repeat, use->wrap_v == pack::Wrap::repeat);
    draft_.images.push_back(
        use_image(gltf_, texture, {.kind = kind, .opaque = true, .repeats = repeats, .nearest = use->nearest}));
    return use;
  }

  /// Which of a vertex's two UVs holds the file's TEXCOORD_`set`.
  int slot_of(uint64_t set) {
    std::array<uint32_t, 2>& sets = draft_.needs.uv_sets;
    const auto wanted = uint32_t(std::min<uint64_t>(set, no_index - 1));
    const int usual = set == 0 ? 0 : 1;
    for (const uint32_t held : {wanted, no_index}) {
      for (const int slot : {usual, 1 - usual}) {
        if (sets[slot] != held) continue;
        sets[slot] = wanted;
        return slot;
      }
    }
    warn("its textures use more than two UV sets, and the later ones are drawn with the first");
    return 0;
  }

  void warn(const std::string& problem) { findings_.warn(label("material", json_), problem); }

  const Gltf& gltf_;
  Json json_;
  Findings& findings_;
  Draft draft_;
};

/// Of all but the name.
Hash content_hash(Material material) {
  material.name.clear();
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(pack::Material::Pack(builder, &material));
  return hash_of(std::span(builder.GetBufferPointer(), builder.GetSize()));
}

}  // namespace

uint32_t MaterialReader::add(Json reference) {
  const Json json = reference.number(-1) < 0 ? Json() : gltf_.element("materials", reference);
  const auto [entry, is_new] = numbers_.emplace(json ? json.index() : no_index, drafts_.size());
  if (is_new) {
    Draft& draft = drafts_.emplace_back();
    findings_.attempt([&] { return label("material", json); },
                      [&] { draft = Converter(gltf_, json, findings_).convert(); });
  }
  return entry->second;
}

void MaterialReader::finish(Scene& scene) {
  std::vector<bool> used(drafts_.size());
  for (const Placement& placement : scene.placements) used[placement.material] = true;
  std::vector<ImageUse> images;
  for (size_t number = 0; number < drafts_.size(); ++number) {
    if (used[number]) std::ranges::move(drafts_[number].images, std::back_inserter(images));
  }
  const std::vector<uint32_t> textures = read_textures(std::move(images), scene.textures, findings_);

  std::map<Hash, uint32_t> stored;
  std::vector<uint32_t> final_index(drafts_.size());
  for (size_t number = 0, first_image = 0; number < drafts_.size(); ++number) {
    if (!used[number]) continue;
    Material& material = drafts_[number].material;
    for (Use* use : uses_of(material)) {
      if (*use) (*use)->texture = textures[first_image + (*use)->texture];
    }
    first_image += drafts_[number].images.size();
    // A white stand-in would make the whole surface glow.
    if (material.emissive_texture && scene.textures[material.emissive_texture->texture].encoded.empty()) {
      material.emissive = {};
    }
    const auto [entry, is_new] = stored.emplace(content_hash(material), scene.materials.size());
    if (is_new) scene.materials.push_back(std::move(material));
    final_index[number] = entry->second;
  }
  for (Placement& placement : scene.placements) placement.material = final_index[placement.material];
}

}  // namespace sightline::bake
