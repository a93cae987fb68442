#include <format>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/files.hpp"
#include "cli/inspect_summary.hpp"
#include "cli/level.hpp"
#include "host/offscreen.hpp"

namespace sightline::cli {
namespace {

Output visible_from(OpenLevel& level, const std::vector<Point>& eyes) {
  Json answers = Json::array();
  std::string text;
  for (const Point& eye : eyes) {
    host::settle(level.world, {&eye, 1});
    std::set<uint32_t> nodes;
    const std::span<const VisiblePiece> pieces = level.world.visible_pieces(level.pack).value();
    for (const VisiblePiece& piece : pieces) nodes.insert(piece.node);
    const std::optional<uint32_t> cell = level.world.cell(level.pack);
    answers.push_back({{"cell", cell ? Json(*cell) : Json()}, {"nodes", nodes}});
    text += std::format("{}{} {} {}: {}, {} nodes", text.empty() ? "" : "\n", eye[0], eye[1], eye[2],
                        cell ? std::format("cell {}", *cell) : "no cell", grouped(nodes.size()));
  }
  return {answers, text};
}

}  // namespace

Output inspect(const InspectOptions& options) {
  if (!options.eyes.empty()) {
    const std::vector<Point> eyes = read_eyes(options.eyes);
    OpenLevel level({.level = options.pack});
    return visible_from(level, eyes);
  }
  if (std::error_code missing; equivalent(options.pack, options.map, missing)) {
    throw Error(ErrorCode::invalid_argument,
                options.map.string() + ": the map would replace the pack; choose another name");
  }
  Inspector inspector = Inspector::open(file_source(options.pack).value()).value();
  const std::vector<CellLoad> cells = measure_cells(inspector);
  if (!options.map.empty()) {
    if (cells.empty()) {
      throw Error(ErrorCode::invalid_input, options.pack.string() + ": the pack has no baked visibility to map");
    }
    write_png(options.map, draw_map(cells));
  }
  return summarise(options.pack.string(), inspector.contents(), cells);
}

}  // namespace sightline::cli
