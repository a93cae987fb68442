// The parts that rooms are built from. A tile is centred on its origin. A bay is one tile of wall: its origin is on
// the floor in the middle of the tile's edge, and +Z points into the room. Walls stand inside the tile, so floors
// run on beneath them, and a rib or a column covers every joint between bays.
#pragma once

#include "samples/station/palette.hpp"

namespace sightline::samples {

inline constexpr float tile_m = 3;
inline constexpr float storey_m = 4;
inline constexpr float ceiling_m = 3.6f;
inline constexpr float wall_m = 0.375f;  ///< From a tile's edge to the face of its wall.
inline constexpr float ground_m = -0.3f;

/// What tells one kind of room from another.
struct Style {
  Finish floor, wainscot, wall, ceiling;
  std::uint32_t accent = colors::orange;
  Glow lamps;
  float brightness = 1;
};

enum class Opening { none, door, window };

namespace kit {

Part floor(const Finish& finish);
Part ceiling(const Palette& palette, const Style& style, bool with_lamp);
Part bay(const Palette& palette, const Style& style, Opening opening);
Part pilaster(const Palette& palette, const Style& style);

/// A pilaster with a brace to the ceiling.
Part rib(const Palette& palette, const Style& style);

/// For the corner where a bay's +X and +Z both lead into the room.
Part corner_column(const Palette& palette, const Style& style);

/// Hangs over the door of a bay.
Part sign(const Palette& palette, const Finish& face);

/// A whole tile of corridor that runs along X.
Part corridor(const Palette& palette, const Style& style);

// The outside of the station.
Part hull(const Palette& palette, Opening opening);
Part corridor_hull(const Palette& palette);
Part roof(const Palette& palette, float half_size_m);
Part plinth(const Palette& palette, vec2 half_size_m);

/// Outside parts carry no light, so they need no more vertices than their shape does.
Part undivided(const char* name);

}  // namespace kit
}  // namespace sightline::samples
