#include "bake/import/images.hpp"

#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <map>

#include "bake/textures/codecs.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

/// The reference to a texture's image: the first that it has, in order of preference.
Json source_of(Json texture) {
  for (const Json owner : {texture.extension("EXT_texture_webp"), texture, texture.extension("KHR_texture_basisu")}) {
    if (owner["source"]) return owner["source"];
  }
  return {};
}

Json image_of(const Gltf& gltf, Json texture) {
  return source_of(texture) ? gltf["images"].at(source_of(texture).whole()) : Json();
}

std::string describe(Json texture, Json image) {
  if (!image.is_object()) return label("texture", texture);
  const bool is_file = image["uri"].is_string() && !image["uri"].string().starts_with("data:");
  return label("image", image.index(), is_file ? image["uri"].string() : name_of(image));
}

Bytes read_image(const Gltf& gltf, Json texture) {
  if (!source_of(texture)) fail(ErrorCode::invalid_input, "it has no PNG, JPEG or WebP image");
  const Json image = gltf.element("images", source_of(texture));
  Bytes encoded;
  if (const Json view = image["bufferView"]) {
    const auto bytes = gltf.view_bytes(gltf.element("bufferViews", view));
    encoded.assign(bytes.begin(), bytes.end());
  } else {
    encoded = gltf.files().read(image.required("uri").string());
  }
  image_size(encoded);
  return encoded;
}

struct Source {
  Bytes encoded;
  Hash hash;
  std::vector<ImageUse*> uses;
};

/// Whether some uses of the image heed its alpha in one way, and some in another.
bool alpha_is_disputed(const Source& source) {
  std::set<std::pair<bool, std::optional<float>>> ways;
  for (const ImageUse* use : source.uses) {
    if (use->settings.kind == ImageKind::color) ways.emplace(use->settings.opaque, use->settings.alpha_cutoff);
  }
  return ways.size() > 1;
}

/// An atlas without transparent texels needs no second copy for the glass that it is also used on.
void settle_alpha(Source& source) {
  if (!alpha_is_disputed(source)) return;
  Result<Image> image = guarded([&] { return decode_image(source.encoded); });
  if (image && std::ranges::any_of(image.value().texels, [](const auto& texel) { return texel.a < 255; })) return;
  for (ImageUse* use : source.uses) {
    use->settings.opaque = true;
    use->settings.alpha_cutoff.reset();
  }
}

/// The images that `uses` refer to, each read once, with equal ones merged.
std::vector<Source> read_sources(std::vector<ImageUse>& uses, Findings& findings) {
  std::vector<Source> sources;
  std::map<Hash, size_t> numbers;
  for (ImageUse& use : uses) {
    const auto [entry, is_new] = numbers.emplace(use.source, sources.size());
    if (is_new) sources.emplace_back();
    sources[entry->second].uses.push_back(&use);
  }
  tbb::parallel_for_each(sources, [&](Source& source) {
    try {
      source.encoded = source.uses.front()->read();
    } catch (const Error& error) {
      findings.warn(source.uses.front()->settings.name, std::format("{} (a plain stand-in is used)", error.what()));
    }
    source.hash = hash_of(source.encoded);
  });

  std::vector<Source> distinct;
  std::map<Hash, size_t> by_content;
  for (Source& source : sources) {
    if (const auto [entry, is_new] = by_content.emplace(source.hash, distinct.size()); is_new) {
      distinct.push_back(std::move(source));
    } else {
      std::ranges::copy(source.uses, std::back_inserter(distinct[entry->second].uses));
    }
  }
  return distinct;
}

}  // namespace

ImageUse use_image(const Gltf& gltf, Json texture, Texture settings) {
  const Json image = image_of(gltf, texture);
  settings.name = describe(texture, image);
  const Hash source = hash_of(image["uri"].hash(), image["bufferView"].hash());
  return {source, [&gltf, texture] { return read_image(gltf, texture); }, std::move(settings)};
}

std::vector<uint32_t> read_textures(std::vector<ImageUse> uses, std::vector<Texture>& textures, Findings& findings) {
  std::vector<Source> sources = read_sources(uses, findings);
  tbb::parallel_for_each(sources, settle_alpha);

  std::vector<uint32_t> indices(uses.size());
  for (Source& source : sources) {
    const size_t first = textures.size();
    std::map<std::tuple<ImageKind, bool, std::optional<float>>, uint32_t> variants;
    for (const ImageUse* use : source.uses) {
      const Texture& wanted = use->settings;
      const auto [entry, is_new] =
          variants.emplace(std::tuple(wanted.kind, wanted.opaque, wanted.alpha_cutoff), textures.size());
      if (is_new) textures.push_back(wanted);
      Texture& texture = textures[entry->second];
      texture.repeats = texture.repeats || wanted.repeats;
      texture.nearest = texture.nearest && wanted.nearest;
      indices[use - uses.data()] = entry->second;
    }
    for (Texture& texture : std::span(textures).subspan(first)) {
      texture.encoded = source.encoded;
      texture.hash = hash_of(source.hash, texture.kind, texture.opaque, texture.alpha_cutoff.value_or(-1.F),
                             texture.repeats, texture.nearest);
    }
    source.encoded = Bytes();
  }
  return indices;
}

}  // namespace sightline::bake
