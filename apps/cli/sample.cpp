#include <format>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/files.hpp"

namespace sightline::cli {

Output sample(const SampleOptions& options) {
  const samples::Sample made = make_sample(options.name, options.def);
  write_file(options.level, made.glb);
  if (!options.walk.empty()) {
    std::string lines;
    for (const auto& [eye, target] : made.walk) {
      lines += std::format("{:.3f} {:.3f} {:.3f} {:.3f} {:.3f} {:.3f}\n", eye[0], eye[1], eye[2], target[0], target[1],
                           target[2]);
    }
    write_file(options.walk, std::as_bytes(std::span(lines)));
  }
  return {{{"file", options.level.string()}, {"bytes", made.glb.size()}},
          std::format("{}: {:.1f} MiB", options.level.string(), mebibytes(made.glb.size()))};
}

}  // namespace sightline::cli
