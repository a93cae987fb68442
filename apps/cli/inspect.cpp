#include <format>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/files.hpp"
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
  const std::vector<Point> eyes = read_eyes(options.eyes);
  OpenLevel level({.level = options.pack});
  return visible_from(level, eyes);
}

}  // namespace sightline::cli
