// The CPU time of a frame in which many models move, through the public API.
//
//   bench_changes LEVEL.sight [COUNT]
//
// It times copies of one piece, and then pieces of the level itself that are picked at even steps through its ids.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <format>
#include <iostream>

#include "host/offscreen.hpp"

namespace sightline {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int frames = 200;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void time_moves(const char* name, World& world, host::Offscreen& offscreen, const View& view,
                const std::vector<Model>& models, std::vector<Transform> places) {
  std::vector<double> move_ms;
  std::vector<double> total_ms;
  for (int frame = 0; frame < frames; ++frame) {
    for (Transform& place : places) place.origin[0] += 0.05 * std::cos(frame * 0.05);
    const Clock::time_point start = Clock::now();
    world.move_models(models, places).value();
    move_ms.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    total_ms.push_back(move_ms.back() + 1000 * offscreen.submit({&view, 1}));
    offscreen.finish();
  }
  std::cout << std::format("{} {}: move_models {:.3f} ms, with update, prepare and draw {:.3f} ms (medians)\n",
                           models.size(), name, median(move_ms), median(total_ms));
}

void run(const char* path, uint32_t count) {
  World world;
  const Pack pack = world.open({file_source(path).value()}).value();
  host::settle(world, {});
  const PackInfo info = world.info(pack).value();
  const host::Gpu gpu;
  host::Offscreen offscreen(gpu, world, {.extent = {160, 90}});
  // What is in view costs the CPU nothing, so the camera looks away.
  const View view{{.origin = info.bounds.min}, perspective(1, 16.F / 9)};
  offscreen.draw_settled({&view, 1});

  std::vector<Model> own;
  std::vector<Transform> places;
  for (uint64_t i = 0; i < std::min(count, info.pieces); ++i) {
    const uint32_t node = world.piece_info(pack, i * info.pieces / std::min(count, info.pieces)).value().node;
    own.push_back(world.find_model(pack, node).value());
    places.push_back(world.read_node(pack, node).value().world_from_node);
  }
  const std::vector<Model> copies = world.add_models(own.front(), places).value();
  time_moves("copies", world, offscreen, view, copies, places);
  world.remove_models(copies).value();
  time_moves("of the level's own", world, offscreen, view, own, places);
}

}  // namespace
}  // namespace sightline

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: bench_changes LEVEL.sight [COUNT]");
  sightline::run(argv[1], argc > 2 ? std::max(std::stoi(argv[2]), 1) : 10'000);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
