#include <format>
#include <nlohmann/json.hpp>

#include "cli/level.hpp"

namespace sightline::cli {

Output bake(const BakeOptions& options, const std::filesystem::path& pack) {
  const auto start = std::chrono::steady_clock::now();
  ProgressBar progress;
  const BakeReport report = bake_to_file(bake_def(options, progress), pack).value();
  const double total = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  Json stages = Json::object();
  double visibility = 0;
  for (const auto& [name, seconds] : report.stages) {
    stages[name] = seconds;
    if (name.starts_with("visibility")) visibility += seconds;
  }
  return {{{"cells", report.cells},
           {"pieces", report.pieces},
           {"triangles", report.triangles},
           {"bytes", report.bytes},
           {"seconds", {{"total", total}, {"visibility", visibility}, {"stages", stages}}},
           {"warnings", report.warnings}},
          std::format("{}: {} pieces, {} triangles, {} cells, {:.1f} MiB, baked in {:.1f} s", pack.string(),
                      grouped(report.pieces), grouped(report.triangles), grouped(report.cells), mebibytes(report.bytes),
                      total)};
}

}  // namespace sightline::cli
