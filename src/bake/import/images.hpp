// Gathers the images that materials use into the scene's textures.
#pragma once

#include "bake/import/gltf.hpp"
#include "bake/scene.hpp"

namespace sightline::bake {

/// One material's use of an image.
struct ImageUse {
  Json texture;      ///< An element of the file's textures. Absent if `settings` holds the image already.
  Texture settings;  ///< How the image is to be filtered.
};

/// The encoded image of a glTF texture. Throws if it is missing or in no format that can be decoded.
Bytes read_image(const Gltf& gltf, Json texture);

/// Fills `textures`, storing equal ones once, and returns the index there of each use.
std::vector<uint32_t> read_textures(const Gltf& gltf, std::vector<ImageUse> uses, std::vector<Texture>& textures,
                                    Findings& findings);

}  // namespace sightline::bake
