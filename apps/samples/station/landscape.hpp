#pragma once

#include "samples/station/palette.hpp"

namespace sightline::samples {

/// A desert, with mesas round the rectangle from `min` to `max` in X and Z. Nobody walks there, so it is marked to be
/// left out of the visibility bake.
void add_landscape(GltfBuilder& gltf, const Palette& palette, vec2 min, vec2 max, Random& random);

}  // namespace sightline::samples
