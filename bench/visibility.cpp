// Bakes a level's visibility, times it against the cubemap method, and measures how right and how tight it is.

#include <tbb/parallel_for.h>

#include <CLI/CLI.hpp>
#include <ctime>
#include <fstream>
#include <iostream>

#include "bake/geometry/geometry.hpp"
#include "bake/import/import.hpp"
#include "bake/settings.hpp"
#include "bake/visibility/visibility.hpp"
#include "base/error.hpp"
#include "visibility_judge.hpp"

namespace sightline::bench {
namespace {

using namespace bake;
using namespace bake::visibility;

struct Options {
  BakeDef bake;
  std::filesystem::path eyes_file;
  uint32_t eyes = 400;
  uint32_t rays = 250'000;
  uint32_t cubemap_cells = 8;
  uint32_t boxes = 100;
};

template <class... Args>
void print(std::format_string<Args...> format, Args&&... arguments) {
  std::cout << std::format(format, std::forward<Args>(arguments)...) << '\n';
}

/// Of all threads, so that it depends on neither their number nor what else the machine does.
double cpu_seconds() { return double(std::clock()) / CLOCKS_PER_SEC; }

pack::Reader bake_visibility(const Scene& scene, const Level& level, std::span<const EyeCell> blocks,
                             Context& context) {
  std::vector<std::byte> bytes;
  pack::Writer writer([&](uint64_t offset, std::span<const std::byte> part) {
    bytes.resize(std::max<size_t>(bytes.size(), offset + part.size()));
    std::ranges::copy(part, bytes.data() + offset);
  });
  pack::IndexT index;
  index.pieces.emplace_back(pack::Blob(), uint32_t(level.pieces.size()));
  index.visibility = write_visibility(scene, level, blocks, writer, context);
  writer.finish(index);
  return pack::Reader(memory_source("the bake", std::move(bytes)));
}

/// The CPU seconds that 8 eyes of 6 x 256 x 256 rays take for a cell.
double time_cubemaps(const Setup& setup, uint32_t cells) {
  constexpr int side = 256;
  Random random(1);
  Sight sight;
  std::vector<uint32_t> pixels(setup.surfaces.size());
  const double start = cpu_seconds();
  for (uint32_t eye_count = 0; eye_count < 8 * cells; ++eye_count) {
    const vec3 eye = random_eye(setup, random);
    for_each_cube({ivec3(0), ivec3(side - 1, 5, side - 1)}, [&](const ivec3& pixel) {
      vec3 direction;
      direction[pixel.y % 3] = pixel.y < 3 ? -1 : 1;
      direction[(pixel.y + 1) % 3] = (float(pixel.x) + 0.5F) * 2 / side - 1;
      direction[(pixel.y + 2) % 3] = (float(pixel.z) + 0.5F) * 2 / side - 1;
      setup.tracer.trace({eye, normalize(direction)}, sight);
      for (const Hit& hit : sight.hits) ++pixels[hit.piece];
    });
  }
  return (cpu_seconds() - start) / cells;
}

void time_reading(const pack::Reader& reader) {
  const pack::VisibilityIndex& index = *reader.index().visibility();
  std::vector<pack::VisibilityTile> tiles;
  tiles.reserve(pack::visibility_tile_count(index));
  const double start = cpu_seconds();
  for (uint32_t tile = 0; tile < pack::visibility_tile_count(index); ++tile) tiles.emplace_back(reader, tile);
  const double opened = cpu_seconds();
  std::vector<uint32_t> ids;
  pack::VoxelSet seen;
  for (const pack::VisibilityTile& tile : tiles) {
    for (uint32_t cell = tile.first_cell(); cell < tile.first_cell() + tile.cell_count(); ++cell) {
      tile.pieces(cell, ids);
      tile.seen_voxels(cell, seen);
    }
  }
  print("reading: {:.0f} us a tile, {:.1f} us for a cell's pieces and voxels",
        (opened - start) * 1e6 / double(tiles.size()), (cpu_seconds() - opened) * 1e6 / index.cell_count());
}

std::vector<vec3> choose_eyes(const Setup& setup, const Options& options) {
  std::vector<vec3> eyes;
  if (options.eyes_file.empty()) {
    Random random(2);
    while (eyes.size() < options.eyes) eyes.push_back(random_eye(setup, random));
    return eyes;
  }
  std::ifstream file(options.eyes_file);
  for (dvec3 eye; eyes.size() < options.eyes && file >> eye.x >> eye.y >> eye.z;) {
    eyes.emplace_back(eye - setup.origin_world());
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return eyes;
}

void report_accuracy(const Judge& judge, std::span<const vec3> eyes, const Options& options) {
  std::vector<std::optional<Verdict>> verdicts(eyes.size());
  tbb::parallel_for(size_t{0}, eyes.size(),
                    [&](size_t eye) { verdicts[eye] = judge.judge(eyes[eye], options.rays, options.boxes); });
  Verdict sum;
  double judged = 0;
  double worst_ppm = 0;
  for (const std::optional<Verdict>& verdict : verdicts) {
    if (!verdict) continue;
    ++judged;
    sum += *verdict;
    worst_ppm = std::max(worst_ppm, verdict->wrong_ppm);
  }
  print("eyes: {} of {} have a set", judged, eyes.size());
  if (judged == 0) return;
  print("wrong: mean {:.2f} ppm, worst {:.0f} ppm", sum.wrong_ppm / judged, worst_ppm);
  print("listed: {:.0f} pieces, {:.2f} times the triangles of the nodes seen", sum.listed_pieces / judged,
        sum.listed_triangles / sum.seen_triangles);
  if (options.boxes == 0) return;
  const auto percent = [](const BoxCounts& counts) { return 100 * counts.hidden_culled / counts.hidden; };
  print("avatar boxes: {:.1f}% of the hidden culled ({:.1f}% within {} m), {} of {} visible culled",
        percent(sum.any_boxes), percent(sum.near_boxes), near_box_m,
        sum.any_boxes.visible_culled + sum.near_boxes.visible_culled, sum.any_boxes.visible + sum.near_boxes.visible);
}

void run(const Options& options) {
  check_settings(options.bake.settings);
  Context context(options.bake);
  const Scene scene = import_scene(options.bake.level, context);
  const Level level = cut_level(scene, context);
  const std::vector<EyeCell> blocks = find_eye_space(scene, context);
  if (blocks.empty()) fail(ErrorCode::invalid_input, "the level has no eye space");

  const double start = cpu_seconds();
  const pack::Reader reader = bake_visibility(scene, level, blocks, context);
  const double seconds = cpu_seconds() - start;
  const uint32_t cells = reader.index().visibility()->cell_count();
  print("{} pieces, {} blocks, {} cells", level.pieces.size(), blocks.size(), cells);
  print("bake: {:.2f} CPU seconds, {} bytes", seconds, reader.file_bytes());
  if (cells == 0) return;
  print("a cell: {:.2f} ms, {:.1f} bytes", seconds * 1e3 / cells, double(reader.file_bytes()) / cells);
  time_reading(reader);

  const Setup setup(scene, level, blocks, context);
  if (options.cubemap_cells > 0) {
    const double cubemap_seconds = time_cubemaps(setup, options.cubemap_cells);
    print("cubemap method: {:.0f} ms a block, {:.0f} times as long", cubemap_seconds * 1e3,
          cubemap_seconds * double(blocks.size()) / seconds);
  }
  report_accuracy(Judge(setup, level, reader), choose_eyes(setup, options), options);
}

}  // namespace
}  // namespace sightline::bench

int main(int argc, char** argv) {
  int status = 0;
  const sightline::Result<> result = sightline::guarded([&] {
    sightline::bench::Options options;
    CLI::App app("Bakes a level's visibility, and measures its speed, error and excess.");
    app.option_defaults()->always_capture_default();
    app.add_option("level", options.bake.level, "A glTF file")->required();
    app.add_option("--effort", options.bake.settings.visibility.effort, "The bake's effort");
    app.add_option("--cache", options.bake.cache_folder, "The bake's cache folder, to time a re-bake");
    app.add_option("--eyes", options.eyes, "How many eyes to judge from");
    app.add_option("--eyes-from", options.eyes_file, "A point a line, in place of random eyes")
        ->check(CLI::ExistingFile);
    app.add_option("--rays", options.rays, "Rays from each eye")->check(CLI::PositiveNumber);
    app.add_option("--boxes", options.boxes, "Avatar-sized boxes to test from each eye");
    app.add_option("--cubemap-cells", options.cubemap_cells, "Cells' worth of the cubemap method to time");
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      status = app.exit(error);
      return;
    }
    options.bake.on_progress = [tenths = 0](const sightline::BakeProgress& progress) mutable {
      for (; progress.stage == "visibility" && tenths < int(progress.fraction * 10); ++tenths) {
        std::cerr << (tenths < 9 ? "." : ".\n");
      }
      return true;
    };
    sightline::bench::run(options);
  });
  if (result) return status;
  std::cerr << result.error().what() << '\n';
  return 1;
}
