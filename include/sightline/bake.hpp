// sightline::bake turns a glTF level into a pack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sightline/result.hpp"

namespace sightline {

using MarkValue = std::variant<bool, double, std::string>;

/// Marks nodes by name, overriding what the level says of them. docs/levels.md lists the marks.
struct MarkRule {
  std::string match;                       ///< A pattern for the whole name, with a shell's `*`, `?` and `[a-z]`.
  std::map<std::string, MarkValue> marks;  ///< By name, without `sightline_`.
};

struct ImportSettings {
  double scale = 1;  ///< Metres per unit of the file.
  /// A level may refer to files in its own folder and in this one.
  std::filesystem::path project_folder;
  std::vector<MarkRule> rules;  ///< Where several match a node, the last one wins.
};

/// Where a player's eyes can be. Visibility is baked for that space only.
struct EyeSpaceSettings {
  float cell_size_m = 2;
  float lowest_eye_m = 0.9F;   ///< Above the floor, crouching.
  float highest_eye_m = 2.2F;  ///< Above the floor, tall and jumping.
  float margin_m = 0.5F;       ///< How far an eye leans out beyond the floor that it stands on.
  float agent_radius_m = 0.3F;
  float agent_height_m = 1.2F;  ///< The least headroom that a player needs.
  float step_height_m = 0.5F;
  float jump_height_m = 1;
  float max_slope_degrees = 50;
  std::filesystem::path navmesh;  ///< A glTF file that is the level's nav mesh; empty for the marked nodes, if any.
};

struct VisibilitySettings {
  bool enabled = true;  ///< Without visibility a pack is made in moments, and draws the same picture.
  float effort = 1;     ///< Scales the number of rays, from 0.1 to 100. More of them miss fewer slivers.
  /// Each set also lists what the cells around it see, for hosts that apply a set some frames late.
  bool merge_neighbors = false;
  /// A piece that looks smaller than this from all of a cell is left out of its set.
  float least_size_degrees = 0;
  /// The views' near plane. An eye so close to a wall that this plane could cut into it gets no set.
  float near_plane_m = 0.1F;
};

struct GeometrySettings {
  float piece_size_m = 4;  ///< Large meshes are cut into pieces of about this size.
  bool proxies = true;     ///< Whether distant districts are replaced by one simplified mesh each.
};

struct BakeSettings {
  ImportSettings import;
  GeometrySettings geometry;
  EyeSpaceSettings eye_space;
  VisibilitySettings visibility;
};

/// One field of BakeSettings, as level.toml and a command line see it.
struct Setting {
  std::string_view key;   ///< Such as `cell_size`.
  std::string_view help;  ///< With the unit.
  std::variant<bool*, std::uint32_t*, float*, double*, std::filesystem::path*> field;
  double min = 0;  ///< The range of a number, ends included. A bake refuses a value outside it.
  double max = 0;
};

/// Every setting but the rules, pointing into `settings`.
std::vector<Setting> settings_table(BakeSettings& settings);

/// The defaults, changed by the level.toml beside `level` if there is one. Paths in it start from its folder.
Result<BakeSettings> read_level_settings(const std::filesystem::path& level);

struct BakeProgress {
  std::string_view stage;
  double fraction = 0;  ///< Of this stage, from 0 to 1.
};

struct BakeDef {
  std::filesystem::path level;  ///< A .glb or .gltf file.
  BakeSettings settings;
  unsigned threads = 0;                ///< 0 for all cores. The pack's bytes do not depend on it.
  std::filesystem::path cache_folder;  ///< Keeps results between bakes; empty for no cache.
  /// Beyond this, the entries that were used least recently are removed at the end of a bake.
  std::uint64_t cache_limit_bytes = std::uint64_t{4} << 30;
  /// Called often, from any of the bake's threads but one at a time. Returning false cancels the bake.
  std::function<bool(const BakeProgress&)> on_progress;
  /// Called for each problem that the bake works around, as soon as it is known.
  std::function<void(std::string_view)> on_warning;
};

struct BakeReport {
  struct Stage {
    std::string name;
    double seconds = 0;
  };

  std::uint32_t pieces = 0;
  std::uint32_t cells = 0;
  std::uint64_t triangles = 0;  ///< At full detail, counting every instance.
  std::uint64_t bytes = 0;
  std::vector<Stage> stages;
  std::vector<std::string> warnings;
};

/// Writes the pack to `output`. A bake that fails or is cancelled leaves an earlier file there whole.
Result<BakeReport> bake_to_file(const BakeDef& def, const std::filesystem::path& output);

/// Replaces the contents of `output` with the pack.
Result<BakeReport> bake_to_memory(const BakeDef& def, std::vector<std::byte>& output);

}  // namespace sightline
