#pragma once

#include <algorithm>

#include "bake/eye_space/eye_space.hpp"

namespace sightline::bake {

/// The settings in voxels. A floor lies anywhere within its voxel, so each is rounded to what gives more eye space.
/// The settings' ranges keep every height below 64 voxels, so that what is above a floor fits one word.
struct Player {
  explicit Player(const EyeSpaceSettings& settings)
      : voxel_m(settings.cell_size_m / EyeCell::voxels),
        least_floor_normal_y(glm::cos(glm::radians(settings.max_slope_degrees)) - 1e-4F),
        radius(down(settings.agent_radius_m)),
        headroom(glm::max(down(settings.agent_height_m) - 1, 1)),
        step(up(settings.step_height_m)),
        jump(up(settings.jump_height_m)),
        lowest_eye(glm::max(down(settings.lowest_eye_m), 1)),
        highest_eye(up(settings.highest_eye_m)),
        margin(up(settings.margin_m)),
        wide_radius(up(1)),
        border(std::max({margin, radius, wide_radius}) + 1) {}

  int down(float metres) const { return int(metres / voxel_m + 1e-3F); }
  int up(float metres) const { return int(glm::ceil(metres / voxel_m - 1e-3F)); }

  float voxel_m;
  float least_floor_normal_y;
  int radius;
  int headroom;  ///< The free voxels needed above a floor's.
  int step;
  int jump;
  int lowest_eye;  ///< Counted from the floor's voxel.
  int highest_eye;
  int margin;
  int wide_radius;  ///< A floor is wide where it is this far from its edges. The top of a wall is not.
  int border;       ///< How far a tile looks beyond its own columns.
};

}  // namespace sightline::bake
