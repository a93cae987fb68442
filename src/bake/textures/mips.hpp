#pragma once

#include "bake/textures/image.hpp"

namespace sightline::bake {

/// The sides that an image is stored with: the next powers of two, or the ones below where little is lost.
uvec2 stored_size(uvec2 size);

/// The mips of `image` from its stored size down to 1 x 1, filtered as `texture` asks.
std::vector<Image> build_mips(Image image, const Texture& texture);

/// One texel that leaves a material looking as its factors say, and not metallic.
Image stand_in(ImageKind kind);

}  // namespace sightline::bake
