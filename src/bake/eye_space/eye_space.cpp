// The level is cut into tiles, each tile is surveyed alone, and the surveys together tell which floors are played on.

#include "bake/eye_space/eye_space.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <format>

#include "bake/eye_space/diagnosis.hpp"
#include "bake/eye_space/play_area.hpp"
#include "bake/import/import.hpp"

namespace sightline::bake {
namespace {

std::vector<EyeCell> merge_cells(std::span<const Survey> surveys, const std::vector<bool>& played) {
  struct Part {
    std::tuple<int, int, int> order;
    const EyeCell* cell;
  };
  std::vector<Part> parts;
  const auto add = [&](std::span<const EyeCell> cells) {
    for (const EyeCell& cell : cells)
      parts.push_back({{cell.coordinates.z, cell.coordinates.x, cell.coordinates.y}, &cell});
  };
  size_t index = 0;
  for (const Survey& survey : surveys) {
    add(survey.volume_cells);
    for (const Survey::Region& region : survey.regions) {
      if (played[index++]) add(std::span(survey.cells).subspan(region.first_cell, region.cell_count));
    }
  }
  tbb::parallel_sort(parts, [](const Part& a, const Part& b) { return a.order < b.order; });

  std::vector<EyeCell> cells;
  cells.reserve(parts.size());
  for (const auto& [order, part] : parts) {
    if (cells.empty() || cells.back().coordinates != part->coordinates) cells.push_back({part->coordinates});
    for (size_t y = 0; y < EyeCell::voxels; ++y) cells.back().reach[y] |= part->reach[y];
  }
  return cells;
}

}  // namespace

std::vector<EyeCell> find_eye_space(const Scene& scene, Context& context) {
  const BakeSettings& settings = context.settings();
  const auto give_up = [&](const std::string& reason) {
    context.warn(std::format("{}: no visibility is baked, so the level draws more slowly: {}", scene.name, reason));
    return std::vector<EyeCell>();
  };

  std::optional<Scene> navmesh;
  if (!settings.eye_space.navmesh.empty()) navmesh = import_navmesh(settings.eye_space.navmesh, context);

  context.begin_stage("eye space");
  const Player player(settings.eye_space);
  const Layout layout(scene, navmesh ? &*navmesh : nullptr);
  if (const auto reason = describe_wrong_units(layout, settings.import.scale)) return give_up(*reason);
  const std::optional<std::vector<Tile>> tiles = make_tiles(layout, player);
  if (!tiles) return give_up(describe_excess(scene, layout, settings));

  context.begin_stage("eye space", tiles->size());
  std::vector<Survey> surveys(tiles->size());
  tbb::parallel_for(size_t{0}, surveys.size(), [&](size_t i) {
    surveys[i] = survey_tile((*tiles)[i], player, context.cache());
    context.advance();
  });

  std::vector<EyeCell> cells = merge_cells(surveys, find_play_area(surveys, Judge(player, layout.has_navmesh)));
  return cells.empty() ? give_up(describe_no_floor(layout, settings.eye_space)) : std::move(cells);
}

}  // namespace sightline::bake
