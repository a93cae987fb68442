#include "bake/visibility/cell_layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bake/visibility/sampler.hpp"

namespace sightline::bake::visibility {
namespace {

constexpr ivec3 small_cell(1, 1, 1);
constexpr ivec3 medium_cell(2, 2, 2);
constexpr ivec3 large_cell(4, 2, 4);

constexpr SamplerDef quick_look{.effort = 0.1F, .max_targets = 8192};
/// A cell is no wider than this part of the distance within which it sees three quarters of its targets.
constexpr float width_per_distance = 1.F / 16;

using Groups = std::map<std::array<int, 3>, std::vector<ivec3>>;

Groups group_blocks(std::span<const ivec3> blocks, const ivec3& sides) {
  Groups groups;
  for (const ivec3& block : blocks) groups[group_of(block, sides)].push_back(block);
  return groups;
}

/// Whether level rays pass through many far things that hide nothing, as in a forest of impostors. Counting those
/// things would tell the same, in a hundred times as long.
bool looks_into_haze(const ViewCell& cell, int rays, Probe& probe, Random& random) {
  constexpr float far_m = 64;
  constexpr size_t max_pieces = 128;
  std::set<uint32_t> pieces;
  for (int ray = 0; ray < rays && pieces.size() <= max_pieces; ++ray) {
    const vec3 eye = cell.outer_eye(random);
    for (const Hit& hit : probe.trace({eye, normalize(random.direction() * vec3(1, 0.02F, 1))}).hits) {
      if (!hit.hides && hit.distance_m > far_m) pieces.insert(hit.piece);
    }
  }
  return pieces.size() > max_pieces;
}

ivec3 cell_sides(std::vector<Ray> lines, float block_size_m) {
  if (lines.empty()) return small_cell;
  const auto quartile = lines.begin() + std::ssize(lines) * 3 / 4;
  std::ranges::nth_element(lines, quartile, {}, &Ray::length_m);
  const float widest = quartile->length_m * width_per_distance / block_size_m;
  return widest >= large_cell.x ? large_cell : widest >= medium_cell.x ? medium_cell : small_cell;
}

}  // namespace

std::vector<ViewCell> lay_out_cells(const Setup& setup, std::span<const ivec3> blocks, const ReachMap& reach,
                                    Probe& probe, Random& random) {
  std::vector<ViewCell> parts;
  for (const auto& [place, members] : group_blocks(blocks, large_cell)) {
    parts.emplace_back(members, reach, setup.block_size_m);
  }
  // Where one part looks into haze, the others probably do too, through some gap that takes more rays to find.
  for (const int rays : {64, 4096}) {
    const auto hazy = [&](const ViewCell& part) { return looks_into_haze(part, rays, probe, random); };
    if (std::erase_if(parts, hazy) == 0) break;
  }
  const Sampler sampler(setup, parts, quick_look, probe, random);

  std::vector<ViewCell> cells;
  for (uint32_t part = 0; part < parts.size(); ++part) {
    if (sampler.given_up(part)) continue;
    const ivec3 sides = cell_sides(sampler.sightings().lines(part), setup.block_size_m);
    for (const auto& [place, members] : group_blocks(parts[part].blocks(), sides)) {
      cells.emplace_back(members, reach, setup.block_size_m);
    }
  }
  std::ranges::sort(cells, {}, [](const ViewCell& cell) { return group_of(cell.blocks().front(), small_cell); });
  return cells;
}

}  // namespace sightline::bake::visibility
