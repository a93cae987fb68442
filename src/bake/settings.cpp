#include "bake/settings.hpp"

#include "base/error.hpp"

namespace sightline {

// docs/settings.md has a line for each row.
std::vector<Setting> settings_table(BakeSettings& settings) {
  auto& [import, geometry, eyes, visibility] = settings;
  return {
      {"scale", "Metres per unit of the file", &import.scale, 1e-6, 1e6},
      {"project_folder", "A folder outside the level's own whose files it may use", &import.project_folder},

      {"piece_size", "Large meshes are cut into pieces of about this size, in metres", &geometry.piece_size_m, 0.25,
       1e4},
      {"proxies", "Replace distant districts by one simplified mesh each", &geometry.proxies},

      {"cell_size", "The side of a visibility cell, in metres", &eyes.cell_size_m, 1, 8},
      {"lowest_eye", "A crouching player's eye height, in metres", &eyes.lowest_eye_m, 0, 6},
      {"highest_eye", "A tall, jumping player's eye height, in metres", &eyes.highest_eye_m, 0.1, 6},
      {"margin", "How far an eye leans out beyond its floor, in metres", &eyes.margin_m, 0, 2},
      {"agent_radius", "Half the width of the smallest platform, in metres", &eyes.agent_radius_m, 0, 2},
      {"agent_height", "The least headroom that a player needs, in metres", &eyes.agent_height_m, 0.1, 4},
      {"step_height", "The highest step that a player walks up, in metres", &eyes.step_height_m, 0, 2},
      {"jump_height", "The highest ledge that a player jumps onto, in metres", &eyes.jump_height_m, 0, 4},
      {"max_slope", "The steepest ground that a player walks on, in degrees", &eyes.max_slope_degrees, 0, 89},
      {"navmesh", "A glTF file that is the level's nav mesh", &eyes.navmesh},

      {"visibility", "Bake visible sets", &visibility.enabled},
      {"visibility_effort", "Scales the rays that find visible sets; more of them miss fewer slivers",
       &visibility.effort, 0.1F, 100},
      {"merge_neighbors", "Add to each set what the cells around it see", &visibility.merge_neighbors},
      {"least_size", "Leave pieces that look smaller than this out of sets, in degrees", &visibility.least_size_degrees,
       0, 45},
      {"near_plane", "The distance of the views' near plane, in metres", &visibility.near_plane_m, 0, 1},
  };
}

namespace bake {

std::optional<std::string> range_problem(const Setting& setting) {
  const auto check = [&]<class T>(const T* field) -> std::optional<std::string> {
    if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) {
      if (*field >= T(setting.min) && *field <= T(setting.max)) return std::nullopt;
      return std::format("{} is {}, and must be from {} to {}", setting.key, *field, setting.min, setting.max);
    }
    return std::nullopt;
  };
  return std::visit(check, setting.field);
}

void check_settings(BakeSettings settings) {
  for (const Setting& setting : settings_table(settings)) {
    if (const auto problem = range_problem(setting)) fail(ErrorCode::invalid_argument, "{}", *problem);
  }
  if (const EyeSpaceSettings& eyes = settings.eye_space; eyes.lowest_eye_m > eyes.highest_eye_m) {
    fail(ErrorCode::invalid_argument, "lowest_eye is {}, above highest_eye at {}", eyes.lowest_eye_m,
         eyes.highest_eye_m);
  }
}

}  // namespace bake
}  // namespace sightline
