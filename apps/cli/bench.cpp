#include <format>
#include <nlohmann/json.hpp>

#include "cli/files.hpp"
#include "cli/spread.hpp"
#include "cli/stage.hpp"

namespace sightline::cli {
namespace {

using Clock = std::chrono::steady_clock;

struct Timed {
  double cpu_ms = 0;
  double frame_ms = 0;
  FrameStats stats;
  bool has_cell = false;
};

/// Waits for the GPU after each frame.
std::vector<Timed> run_lap(Stage& stage, const std::vector<std::vector<View>>& lap) {
  std::vector<Timed> frames;
  for (const std::vector<View>& views : lap) {
    const Clock::time_point start = Clock::now();
    const double cpu_seconds = stage.offscreen.submit(views);
    const FrameStats& stats = stage.offscreen.finish();
    frames.push_back({cpu_seconds * 1000, std::chrono::duration<double, std::milli>(Clock::now() - start).count(),
                      stats, stage.level.world.cell(stage.level.pack).has_value()});
    host::throw_on_failure(stage.level.world);
  }
  return frames;
}

}  // namespace

Output bench(const DrawOptions& draw, const std::filesystem::path& path) {
  const std::vector<samples::Pose> poses = read_path(path);
  const Clock::time_point start = Clock::now();
  Stage stage(draw);
  std::vector<std::vector<View>> lap;
  lap.reserve(poses.size());
  for (const auto& [eye, target] : poses) lap.push_back(stage.views(look_at(eye, target)));

  stage.offscreen.draw_settled(lap.front());
  const double first_frame_ms = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
  run_lap(stage, lap);
  const std::vector<Timed> frames = run_lap(stage, lap);

  const Spread cpu = spread_of(frames, &Timed::cpu_ms);
  const Spread frame = spread_of(frames, &Timed::frame_ms);
  const auto of_stats = [&](auto field) {
    return spread_of(frames, [&](const Timed& timed) { return timed.stats.*field; });
  };
  const auto median = [&](auto field) { return uint64_t(of_stats(field).median); };
  const auto draw_calls = uint32_t(of_stats(&FrameStats::draw_calls).max);
  return {{{"cpu_ms", cpu},
           {"frame_ms", frame},
           {"draw_calls", draw_calls},
           {"sub_draws", median(&FrameStats::sub_draws)},
           {"triangles", median(&FrameStats::triangles)},
           {"occluder_triangles", median(&FrameStats::occluder_triangles)},
           {"candidates", median(&FrameStats::candidates)},
           {"pieces", median(&FrameStats::pieces)},
           {"dispatches", median(&FrameStats::dispatches)},
           {"frames", frames.size()},
           {"frames_with_cell", std::ranges::count(frames, true, &Timed::has_cell)},
           {"first_frame_ms", first_frame_ms},
           {"device", stage.gpu.properties.deviceName}},
          std::format("{} frames on {}\n"
                      "frame  {:.3f} ms median, {:.3f} p95, {:.3f} max\n"
                      "CPU    {:.3f} ms median, {:.3f} p95, {:.3f} max\n"
                      "{} draws at most, {} triangles in the median frame",
                      frames.size(), stage.gpu.properties.deviceName, frame.median, frame.p95, frame.max, cpu.median,
                      cpu.p95, cpu.max, draw_calls, grouped(median(&FrameStats::triangles)))};
}

}  // namespace sightline::cli
