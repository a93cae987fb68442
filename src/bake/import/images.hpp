// Gathers the images that materials use into the scene's textures.
#pragma once

#include "bake/import/gltf.hpp"
#include "bake/scene.hpp"

namespace sightline::bake {

/// One material's use of an image.
struct ImageUse {
  Hash source;                  ///< Equal for uses that are known to read the same image.
  std::function<Bytes()> read;  ///< Gives the encoded image, or throws. Any thread may call it.
  Texture settings;             ///< Its name, and how it is to be filtered.
};

/// A use of the image of `texture`, which is an element of the file's textures.
ImageUse use_image(const Gltf& gltf, Json texture, Texture settings);

/// Fills `textures`, storing equal ones once, and returns the index there of each use.
std::vector<uint32_t> read_textures(std::vector<ImageUse> uses, std::vector<Texture>& textures, Findings& findings);

}  // namespace sightline::bake
