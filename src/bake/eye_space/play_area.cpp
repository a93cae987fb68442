#include "bake/eye_space/play_area.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace sightline::bake {
namespace {

/// A raised floor with this much wide ground is taken to be reached somehow: by a lift, a jump pad or a teleporter.
constexpr float arena_m2 = 100;

bool share_of(uint32_t part, uint32_t whole, double least) { return part > least * whole; }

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

class Judge {
 public:
  Judge(const Player& player, bool has_navmesh, std::span<const Evidence> regions)
      : floors_per_m2_(1 / (player.voxel_m * player.voxel_m)), has_navmesh_(has_navmesh) {
    for (const Evidence& region : regions) {
      if (!inside_solid(region)) widest_ = std::max(widest_, region.wide);
    }
  }

  bool inside_solid(const Evidence& region) const {
    const bool enclosed = share_of(region.covered, region.floors, 0.5) &&
                          share_of(region.wall_backs, region.edges, 0.25) && region.wall_backs > 2 * region.wall_fronts;
    // Two-sided walls look the same from within, so a hall may have been built from a box.
    if (enclosed) return !(is_arena(region) && share_of(region.two_sided_backs, region.wall_backs, 0.9));
    // A room under a one-sided upper floor seems buried too, but its walls face in.
    return !has_navmesh_ && share_of(region.buried, region.floors, 0.75) &&
           !(share_of(region.wall_fronts, region.edges, 0.75) && region.wide > 0);
  }

  /// Whether a player may be there without having walked or jumped from another region.
  bool is_start(const Evidence& region) const {
    if (has_navmesh_ || share_of(region.indoors, region.floors, 0.5)) return true;
    if (!share_of(region.raised, region.floors, 0.5) && !is_roof(region)) return region.roomy > 0;
    if (share_of(region.covered, region.floors, 0.9)) return float(region.wide) >= floors_per_m2_;
    return !is_roof(region) && share_of(region.wide, region.floors, 0.25) &&
           (is_arena(region) || share_of(region.wide, widest_, 0.25));
  }

 private:
  bool is_arena(const Evidence& region) const { return float(region.wide) >= arena_m2 * floors_per_m2_; }

  static bool is_roof(const Evidence& region) {
    return share_of(region.over_room, region.floors, 0.5) && !share_of(region.covered, region.floors, 0.25);
  }

  float floors_per_m2_;
  bool has_navmesh_;
  uint32_t widest_ = 0;
};

}  // namespace

std::vector<bool> find_play_area(std::span<const Survey> surveys, const Player& player, bool has_navmesh) {
  Regions regions(surveys);
  const Judge judge(player, has_navmesh, regions.evidence);

  std::vector<bool> played(regions.evidence.size());
  std::vector<uint32_t> pending;
  const auto arrive = [&](uint32_t region) {
    if (played[region] || judge.inside_solid(regions.evidence[region])) return;
    played[region] = true;
    // Nobody climbs on from a knob or a branch.
    if (regions.evidence[region].roomy > 0) pending.push_back(region);
  };
  for (uint32_t region = 0; region < played.size(); ++region) {
    if (regions.evidence[region].floors > 0 && judge.is_start(regions.evidence[region])) arrive(region);
  }
  while (!pending.empty()) {
    const uint32_t from = pending.back();
    pending.pop_back();
    for (const auto& jump : std::ranges::equal_range(regions.jumps, from, {}, &Survey::Jump::from)) arrive(jump.to);
  }

  for (uint32_t part = 0; part < played.size(); ++part) played[part] = played[regions.root(part)];
  return played;
}

}  // namespace sightline::bake
