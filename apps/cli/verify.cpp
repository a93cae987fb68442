#include "verify/verify.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "cli/progress.hpp"
#include "verify/eyes.hpp"

namespace sightline::cli {
namespace {

using verify::Verdict;

constexpr size_t nodes_named_in_text = 3;

/// The worst first. Eyes outside the baked space have no verdict.
std::vector<Verdict> judge_all(verify::Judge& judge, const std::vector<Point>& eyes) {
  ProgressBar progress;
  std::vector<Verdict> verdicts;
  for (size_t i = 0; i < eyes.size(); ++i) {
    if (!progress.show({"verify", double(i) / double(eyes.size())})) throw Error(ErrorCode::cancelled, "cancelled");
    if (std::optional<Verdict> verdict = judge.judge(eyes[i])) verdicts.push_back(std::move(*verdict));
  }
  std::ranges::stable_sort(verdicts, std::greater(), &Verdict::wrong_ppm);
  return verdicts;
}

template <class Field>
double mean(std::span<const Verdict> verdicts, Field Verdict::* field) {
  double sum = 0;
  for (const Verdict& verdict : verdicts) sum += double(verdict.*field);
  return sum / double(verdicts.size());
}

Json to_json(const Verdict& verdict) {
  Json missing = Json::array();
  for (const auto& [node, name, ppm] : verdict.missing)
    missing.push_back({{"node", node}, {"name", name}, {"ppm", ppm}});
  return {{"eye", verdict.eye}, {"cell", verdict.cell}, {"wrong_ppm", verdict.wrong_ppm}, {"missing", missing}};
}

std::string to_text(const Verdict& verdict) {
  const auto [x, y, z] = verdict.eye;
  std::string text = std::format("\n{:10.1f} ppm at {:.3f},{:.3f},{:.3f} (cell {}), missing", verdict.wrong_ppm, x, y,
                                 z, verdict.cell);
  const size_t named = std::min(verdict.missing.size(), nodes_named_in_text);
  for (size_t i = 0; i < named; ++i) {
    const auto& [node, name, ppm] = verdict.missing[i];
    text += std::format("{} {}", i == 0 ? "" : ",", name.empty() ? std::format("node {}", node) : name);
  }
  return named == verdict.missing.size() ? text : std::format("{} and {} more", text, verdict.missing.size() - named);
}

std::string find_failure(const VerifyOptions& options, double mean_ppm, double worst_ppm) {
  const auto cause = [&](const char* what, double ppm, double limit) {
    return std::format(
        "{}: {} {:.4g} wrong pixels per million, and the limit is {}; bake with a higher --visibility-effort",
        options.pack.string(), what, ppm, limit);
  };
  if (!(mean_ppm <= options.max_mean_ppm)) return cause("the eyes average", mean_ppm, options.max_mean_ppm);
  if (!(worst_ppm <= options.max_worst_ppm)) return cause("the worst eye has", worst_ppm, options.max_worst_ppm);
  return {};
}

}  // namespace

Output verify_pack(const VerifyOptions& options) {
  const PackSource source = file_source(options.pack).value();
  Inspector inspector = Inspector::open(source).value();
  if (inspector.contents().cells == 0) {
    throw Error(ErrorCode::invalid_input,
                source.name +
                    ": the pack has no baked visibility to verify; bake it with visibility, and heed the "
                    "bake's warnings about the eye space");
  }
  const std::vector<Point> eyes = options.eyes_file.empty()
                                      ? verify::random_eyes(inspector, options.eye_count, options.seed)
                                      : read_eyes(options.eyes_file);
  if (!options.pictures.empty()) create_directories(options.pictures);
  const uint32_t face_pixels =
      (options.face_pixels + verify::tile_pixels - 1) / verify::tile_pixels * verify::tile_pixels;
  const host::Gpu gpu({.adjust_needs = verify::add_needs});
  verify::Judge judge(gpu, source, inspector, face_pixels);

  const std::vector<Verdict> verdicts = judge_all(judge, eyes);
  const size_t outside = eyes.size() - verdicts.size();
  if (verdicts.empty()) {
    throw Error(ErrorCode::invalid_input,
                std::format("{}: no eye lies in the baked eye space of {}", options.eyes_file.string(), source.name));
  }
  const double mean_ppm = mean(verdicts, &Verdict::wrong_ppm);
  const double worst_ppm = verdicts.front().wrong_ppm;
  const auto wrong_eyes = size_t(std::ranges::count_if(verdicts, [](const Verdict& v) { return v.wrong_ppm > 0; }));
  const double listed = mean(verdicts, &Verdict::listed_triangles);
  const double excess = listed / mean(verdicts, &Verdict::seen_node_triangles);

  Json worst_eyes = Json::array();
  std::string text = std::format(
      "{}: {:.2f} wrong pixels per million on average, and {:.1f} at the worst eye\n"
      "{} eyes tried: {} with wrong pixels, {} outside the baked space\n"
      "The sets list {} triangles on average, {:.2f} times those of the nodes that are seen",
      source.name, mean_ppm, worst_ppm, grouped(eyes.size()), grouped(wrong_eyes), grouped(outside),
      grouped(uint64_t(listed)), excess);
  for (const Verdict& verdict : std::span(verdicts).first(std::min<size_t>(wrong_eyes, options.worst_count))) {
    worst_eyes.push_back(to_json(verdict));
    text += to_text(verdict);
    if (options.pictures.empty()) continue;
    const std::filesystem::path path = options.pictures / std::format("worst-{}.png", worst_eyes.size());
    write_png(path, judge.picture(verdict.eye));
    worst_eyes.back()["picture"] = path.string();
    text += ": " + path.string();
  }

  Output output({{"wrong_ppm_mean", mean_ppm},
                 {"wrong_ppm_worst", worst_ppm},
                 {"eyes", eyes.size()},
                 {"eyes_wrong", wrong_eyes},
                 {"eyes_outside", outside},
                 {"listed_triangles", listed},
                 {"excess", excess},
                 {"excess_over_pieces", listed / mean(verdicts, &Verdict::seen_piece_triangles)},
                 {"worst_eyes", worst_eyes},
                 {"size", face_pixels},
                 {"device", gpu.properties.deviceName}},
                text);
  output.failure = find_failure(options, mean_ppm, worst_ppm);
  return output;
}

}  // namespace sightline::cli
