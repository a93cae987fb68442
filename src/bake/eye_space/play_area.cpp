#include "bake/eye_space/play_area.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace sightline::bake {
namespace {

/// The regions of all tiles, joined at their seams. The first part of a region stands for it.
struct Regions {
  explicit Regions(std::span<const Survey> surveys) {
    std::vector<Survey::Seam> seams;
    for (const Survey& survey : surveys) {
      const auto first = uint32_t(evidence.size());
      for (const auto& region : survey.regions) evidence.push_back(region.evidence);
      for (const auto& seam : survey.seams) seams.push_back({seam.voxel, first + seam.region});
      for (const auto& jump : survey.jumps) jumps.push_back({first + jump.from, first + jump.to});
    }
    parents.resize(evidence.size());
    std::iota(parents.begin(), parents.end(), 0);

    tbb::parallel_sort(seams, [](const Survey::Seam& a, const Survey::Seam& b) {
      return std::tie(a.voxel.z, a.voxel.x, a.voxel.y) < std::tie(b.voxel.z, b.voxel.x, b.voxel.y);
    });
    for (size_t i = 1; i < seams.size(); ++i) {
      if (seams[i].voxel == seams[i - 1].voxel) join(root(seams[i].region), root(seams[i - 1].region));
    }
    for (auto& jump : jumps) jump = {root(jump.from), root(jump.to)};
    std::ranges::sort(jumps);
  }

  uint32_t root(uint32_t part) {
    while (parents[part] != part) part = parents[part] = parents[parents[part]];
    return part;
  }

  void join(uint32_t a, uint32_t b) {
    if (a == b) return;
    const auto [first, second] = std::minmax(a, b);
    parents[second] = first;
    evidence[first] += std::exchange(evidence[second], {});
  }

  std::vector<uint32_t> parents;
  std::vector<Evidence> evidence;
  std::vector<Survey::Jump> jumps;
};

}  // namespace

std::vector<bool> find_play_area(std::span<const Survey> surveys, const Judge& judge) {
  Regions regions(surveys);
  uint32_t widest = 0;
  for (const Evidence& region : regions.evidence) {
    if (!judge.inside_solid(region)) widest = std::max(widest, region.wide);
  }

  std::vector<bool> played(regions.evidence.size());
  std::vector<uint32_t> pending;
  const auto arrive = [&](uint32_t region) {
    if (played[region] || judge.inside_solid(regions.evidence[region])) return;
    played[region] = true;
    if (Judge::is_take_off(regions.evidence[region])) pending.push_back(region);
  };
  for (uint32_t region = 0; region < played.size(); ++region) {
    if (regions.evidence[region].floors > 0 && judge.is_start(regions.evidence[region], widest)) arrive(region);
  }
  while (!pending.empty()) {
    const uint32_t from = pending.back();
    pending.pop_back();
    for (const auto& jump : std::ranges::equal_range(regions.jumps, from, {}, &Survey::Jump::from)) {
      if (judge.is_landing(regions.evidence[jump.to])) arrive(jump.to);
    }
  }

  for (uint32_t part = 0; part < played.size(); ++part) played[part] = played[regions.root(part)];
  return played;
}

}  // namespace sightline::bake
