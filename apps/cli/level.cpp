#include "cli/level.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "host/offscreen.hpp"

namespace sightline::cli {
namespace {

/// The XDG base directory for caches; empty for a user who has no home.
std::filesystem::path user_cache_folder() {
  if (const char* base = std::getenv("XDG_CACHE_HOME"); base && *base) return std::filesystem::path(base) / "sightline";
  if (const char* home = std::getenv("HOME"); home && *home) return std::filesystem::path(home) / ".cache/sightline";
  return {};
}

bool is_gltf(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
  return extension == ".glb" || extension == ".gltf";
}

PackSource source_of(const BakeOptions& options) {
  if (!is_gltf(options.level)) return file_source(options.level).value();
  ProgressBar progress;
  BakeDef def = bake_def(options, progress);
  def.settings.visibility.enabled = false;
  std::vector<std::byte> pack;
  bake_to_memory(def, pack).value();
  return memory_source(options.level.string(), std::move(pack));
}

}  // namespace

BakeDef bake_def(const BakeOptions& options, ProgressBar& progress) {
  BakeDef def{
      .level = options.level, .settings = read_level_settings(options.level).value(), .threads = options.threads};
  if (options.override_settings) options.override_settings(def.settings);
  if (!options.no_cache) def.cache_folder = options.cache_folder.value_or(user_cache_folder());
  def.on_progress = [&](const BakeProgress& state) { return progress.show(state); };
  def.on_warning = [&](std::string_view message) {
    progress.erase();
    print_warning(message);
  };
  return def;
}

OpenLevel::OpenLevel(const BakeOptions& options) : pack(world.open({source_of(options)}).value()) {
  host::settle(world, {});
  info = world.info(pack).value();
}

}  // namespace sightline::cli
