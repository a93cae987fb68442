// Furniture and plants. Each stands on its origin and faces +Z; what goes against a wall has its back at z = 0.
#pragma once

#include "samples/station/palette.hpp"

namespace sightline::samples::props {

// Free-standing.
Part crate(const Palette& palette, vec3 size_m, std::uint32_t color);
Part barrel(const Palette& palette, std::uint32_t color);
Part chair(const Palette& palette, std::uint32_t color);
Part bench(const Palette& palette);
Part dining_table(const Palette& palette);
Part specimen_tank(const Palette& palette);
Part reactor(const Palette& palette);
Part mainframe(const Palette& palette);
Part projector(const Palette& palette, float radius_m, float height_m);

/// Centred on its origin.
Part globe(const Palette& palette, float radius_m);

// Against a wall, and under 2 m wide.
Part console(const Palette& palette, int first_screen);
Part server_racks(const Palette& palette);
Part shelves(const Palette& palette, Random& random);
Part lockers(const Palette& palette, std::uint32_t color);
Part bunks(const Palette& palette);
Part sofa(const Palette& palette, std::uint32_t color);
Part counter(const Palette& palette, Random& random);
Part wall_screen(const Palette& palette, int screen, float width_m);
Part pipework(const Palette& palette, std::uint32_t color);

// Plants.
Part fern(const Palette& palette, float size_m, Random& random);
Part tree(const Palette& palette, float height_m, std::uint32_t color, Random& random);
Part potted_fern(const Palette& palette, Random& random);
Part planter(const Palette& palette, vec2 half_size_m, Random& random);
Part grow_rack(const Palette& palette, Random& random);

/// Hangs down from its origin.
Part ivy(const Palette& palette, Random& random);

}  // namespace sightline::samples::props
