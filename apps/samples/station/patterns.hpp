// The station's textures. The pale ones take their colour from a tint.
#pragma once

#include <string_view>

#include "samples/pattern.hpp"

namespace sightline::samples::patterns {

// Tiling surfaces.
Texel wall_panels(vec2 uv);
Texel hull_plates(vec2 uv);
Texel stone_slabs(vec2 uv);
Texel tread_plate(vec2 uv);
Texel hexagons(vec2 uv);
Texel planks(vec2 uv);
Texel slats(vec2 uv);
Texel carpet(vec2 uv);
Texel ceramic(vec2 uv);
Texel corrugated(vec2 uv);
Texel perforated(vec2 uv);
Texel quilted(vec2 uv);
Texel concrete(vec2 uv);
Texel hazard(vec2 uv);
Texel brushed(vec2 uv);
Texel paint(vec2 uv);
Texel louvres(vec2 uv);
Texel fabric(vec2 uv);
Texel studs(vec2 uv);
Texel solar_cells(vec2 uv);
Texel grate(vec2 uv);
Texel moss(vec2 uv);
Texel bark(vec2 uv);
Texel sand(vec2 uv);
Texel strata(vec2 uv);

// Pictures.
Texel frond(vec2 uv);
Texel leaves(vec2 uv);
Texel ivy(vec2 uv);
Texel planet(vec2 uv);
Texel banner(vec2 uv);
Texel rack_lights(vec2 uv);
Texel graph_screen(vec2 uv);
Texel radar_screen(vec2 uv);
Texel log_screen(vec2 uv);
Texel bars_screen(vec2 uv);

/// Six times as wide as high.
Texel sign(vec2 uv, std::string_view text, vec3 accent);

}  // namespace sightline::samples::patterns
