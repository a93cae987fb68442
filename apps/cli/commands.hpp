// The program's commands. main.cpp fills their options from the command line. They throw on failure.
#pragma once

#include <filesystem>
#include <optional>

#include "cli/output.hpp"
#include "samples/samples.hpp"
#include "sightline/bake.hpp"
#include "sightline/renderer.hpp"

namespace sightline::cli {

/// How a glTF file becomes a pack.
struct BakeOptions {
  std::filesystem::path level;
  /// Applies the settings that the command line gave, on top of those of level.toml.
  std::function<void(BakeSettings&)> override_settings;
  unsigned threads = 0;
  std::optional<std::filesystem::path> cache_folder;  ///< None for the user's own.
  bool no_cache = false;
};

/// What `render` and `bench` have in common.
struct DrawOptions {
  BakeOptions source;  ///< Its level may also be a pack.
  VkExtent2D extent{1920, 1080};
  std::optional<float> fov_degrees;
  bool stereo = false;
  Profile profile = Profile::native;
  Submit submit = Submit::automatic;
  Shading shading = Shading::shaded;
  bool occluder_overlay = false;
  bool reference = false;
  bool validate = false;
  RenderSettings settings;
};

Output bake(const BakeOptions& options, const std::filesystem::path& pack);

struct RenderOptions {
  std::optional<Point> eye;
  std::optional<Point> target;
  std::filesystem::path picture;
};
Output render(const DrawOptions& draw, const RenderOptions& options);

Output bench(const DrawOptions& draw, const std::filesystem::path& path);

struct InspectOptions {
  std::filesystem::path pack;
  std::filesystem::path eyes;  ///< If not empty, what they see is told instead of what the pack holds.
  std::filesystem::path map;
};
Output inspect(const InspectOptions& options);

struct VerifyOptions {
  std::filesystem::path pack;
  std::filesystem::path eyes_file;  ///< Empty for random eyes.
  uint32_t eye_count = 200;
  uint64_t seed = 1;
  uint32_t face_pixels = 768;
  double max_mean_ppm = 1;
  double max_worst_ppm = 100;
  uint32_t worst_count = 5;
  std::filesystem::path pictures;  ///< A folder; empty for none.
};
Output verify_pack(const VerifyOptions& options);

struct SampleOptions {
  std::string name;
  samples::SampleDef def;
  std::filesystem::path level;
  std::filesystem::path walk;
};
Output sample(const SampleOptions& options);

}  // namespace sightline::cli
