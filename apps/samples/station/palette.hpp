#pragma once

#include <array>
#include <string_view>

#include "samples/part.hpp"

namespace sightline::samples {

namespace colors {
inline constexpr std::uint32_t ivory = 0xF4F0E6, slate = 0x46505C, ink = 0x30363F, orange = 0xF07A2C, teal = 0x2F8F98,
                               yellow = 0xF0B838, red = 0xC8483A, green = 0x6FA85C, blue = 0x4A78B8, leaf = 0x7CC24E;
}

/// The finish of a lamp's face, and the colour of its light.
struct Glow {
  Finish finish;
  vec3 light{1};
};

/// Every material of the station.
struct Palette {
  Finish panels, hull, stone, tread, hexagons, planks, slats, carpet, ceramic, corrugated, perforated, quilted;
  Finish concrete, hazard, steel, paint, louvres, fabric, studs, solar, moss, bark, sand, rock;
  Finish white, dark, orange;  ///< Paint in the colours that most parts use.
  Finish glass, hologram, grate, frond, leaves, ivy, banner;
  Finish planet, rack_lights;
  std::array<Finish, 4> screens;
  Glow daylight, warm, cyan, amber, violet, lime;
};

Palette add_palette(GltfBuilder& gltf);

/// A lit sign, six times as wide as high, of up to nine capitals.
Finish add_sign(GltfBuilder& gltf, std::string_view text, std::uint32_t accent);

}  // namespace sightline::samples
