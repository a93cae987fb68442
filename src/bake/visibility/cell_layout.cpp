#include "bake/visibility/cell_layout.hpp"

#include <algorithm>
#include <map>

#include "bake/visibility/sampler.hpp"

namespace sightline::bake::visibility {
namespace {

constexpr ivec3 small_cell(1, 1, 1);
constexpr ivec3 medium_cell(2, 2, 2);
constexpr ivec3 large_cell(4, 2, 4);

constexpr SamplerDef quick_look{.effort = 0.1F, .max_targets = 8192};
/// A cell is no wider than this part of the median distance to what it sees.
constexpr float width_per_distance = 1.F / 16;

using Groups = std::map<std::array<int, 3>, std::vector<EyeCell>>;

Groups group_blocks(std::span<const EyeCell> blocks, const ivec3& sides) {
  Groups groups;
  for (const EyeCell& block : blocks) {
    const ivec3 group = group_of(block.coordinates, sides);
    groups[{group.y, group.z, group.x}].push_back(block);
  }
  return groups;
}

float median_length_m(std::vector<Ray> lines) {
  if (lines.empty()) return 0;
  const auto middle = lines.begin() + std::ssize(lines) / 2;
  std::ranges::nth_element(lines, middle, {}, &Ray::length_m);
  return middle->length_m;
}

}  // namespace

std::vector<ViewCell> lay_out_cells(const Setup& setup, std::span<const EyeCell> blocks, Probe& probe, Random& random) {
  if (blocks.empty()) return {};
  const Groups parts = group_blocks(blocks, large_cell);
  std::vector<ViewCell> large_cells;
  for (const auto& [place, members] : parts) large_cells.emplace_back(members, setup.block_size_m);
  const Sampler sampler(setup, large_cells, quick_look, probe, random);

  std::vector<ViewCell> cells;
  uint32_t part = 0;
  for (const auto& [place, members] : parts) {
    if (!sampler.given_up(part)) {
      const int widest = int(median_length_m(sampler.lines(part)) * width_per_distance / setup.block_size_m);
      const ivec3 sides = widest >= large_cell.x ? large_cell : widest >= medium_cell.x ? medium_cell : small_cell;
      for (const auto& [group, cell_blocks] : group_blocks(members, sides)) {
        cells.emplace_back(cell_blocks, setup.block_size_m);
      }
    }
    ++part;
  }
  std::ranges::sort(cells, {}, [](const ViewCell& cell) {
    const ivec3 block = cell.blocks().front();
    return std::array{block.y, block.z, block.x};
  });
  return cells;
}

}  // namespace sightline::bake::visibility
