#pragma once

#include "samples/station/room.hpp"

namespace sightline::samples {

inline constexpr float room_half_m = 1.5f * tile_m;
inline constexpr vec2 atrium_half_m{2.5f * tile_m, 4.5f * tile_m};

/// Rooms of three tiles by three, with a port in the middle of each side. The way from any port to the next one
/// round is clear, as long as it keeps 2.2 m from the centre.
std::vector<Room> design_rooms(const Palette& palette);

/// Single tiles that run along X.
std::vector<Room> design_corridors(const Palette& palette);

/// The hall of two storeys. It has side ports on both at z = -6 and z = 9, and its great window looks along -Z.
Room design_atrium(const Palette& palette);

}  // namespace sightline::samples
