// What a mip chain needs because of its alpha.
#pragma once

#include <span>

#include "bake/textures/image.hpp"

namespace sightline::bake {

/// The share of the texels whose alpha is `cutoff` or more.
double coverage(const Image& image, float cutoff);

/// Scales alpha so that the given share of the texels passes `cutoff`, to the nearest texel. Averaging alone makes
/// leaves and fences thin out with distance (Castaño, "Computing Alpha Mipmaps").
void set_coverage(Image& image, float cutoff, double share);

/// Gives wholly transparent texels the colour of visible ones nearby, because a sampler blends them into the edge.
void color_transparent_texels(std::span<Image> mips);

}  // namespace sightline::bake
