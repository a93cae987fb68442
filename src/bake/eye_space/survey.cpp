#include "bake/eye_space/survey.hpp"

#include <algorithm>
#include <bit>

#include "bake/eye_space/reach.hpp"

namespace sightline::bake {
namespace {

constexpr float tallest_storey_m = 12;

/// The regions that may turn out to be played on. Most are not, and those that reach no other tile can be told here.
std::vector<bool> find_hopeful_regions(const Survey& survey, const Judge& judge) {
  std::vector<bool> goes_on(survey.regions.size());
  for (const Survey::Seam& seam : survey.seams) goes_on[seam.region] = true;
  std::vector<bool> jumped_to(survey.regions.size());
  for (const auto& [from, to] : survey.jumps) {
    if (from != to && (goes_on[from] || Judge::is_take_off(survey.regions[from].evidence))) jumped_to[to] = true;
  }

  std::vector<bool> hopeful;
  for (size_t i = 0; i < survey.regions.size(); ++i) {
    const Evidence& evidence = survey.regions[i].evidence;
    const bool reached = judge.is_start(evidence, 0) || (jumped_to[i] && judge.is_landing(evidence));
    hopeful.push_back(goes_on[i] || (reached && !judge.inside_solid(evidence)));
  }
  return hopeful;
}

/// The regions that are not kept must have no seams.
void keep_only(const std::vector<bool>& kept, Survey& survey) {
  std::vector<uint32_t> new_index;
  std::vector<Survey::Region> regions;
  for (size_t i = 0; i < kept.size(); ++i) {
    new_index.push_back(uint32_t(regions.size()));
    if (kept[i]) regions.push_back(survey.regions[i]);
  }
  survey.regions = std::move(regions);
  for (Survey::Seam& seam : survey.seams) seam.region = new_index[seam.region];
  std::erase_if(survey.jumps, [&](const Survey::Jump& jump) { return !kept[jump.from] || !kept[jump.to]; });
  for (Survey::Jump& jump : survey.jumps) jump = {new_index[jump.from], new_index[jump.to]};
  survey.jumps.shrink_to_fit();
}

class Surveyor {
 public:
  Surveyor(const TileVoxels& voxels, const Player& player)
      : voxels_(voxels), player_(player), floors_(voxels.grid, player), region_of_(floors_.all().size(), no_index) {
    look_at_ground();
  }

  Survey run(const Judge& judge) {
    Survey survey;
    for (uint32_t first = 0; first < region_of_.size(); ++first) {
      if (region_of_[first] == no_index) add_region(first, survey);
    }
    survey.jumps = find_jumps();

    const std::vector<bool> hopeful = find_hopeful_regions(survey, judge);
    ReachWriter reach(voxels_, player_, survey.cells);
    for (size_t index = 0; index < survey.regions.size(); ++index) {
      if (!hopeful[index]) continue;
      const auto first_cell = uint32_t(survey.cells.size());
      reach.begin_region();
      for (size_t i = first_members_[index]; i < first_members_[index + 1]; ++i) {
        const Floor& floor = floors_.all()[members_[i]];
        if (owns(floor.voxel)) reach.add(floor, floors_);
      }
      survey.regions[index].first_cell = first_cell;
      survey.regions[index].cell_count = uint32_t(survey.cells.size()) - first_cell;
    }
    keep_only(hopeful, survey);
    return survey;
  }

 private:
  bool owns(const ivec3& voxel) const {
    return std::min(voxel.x, voxel.z) >= player_.border && std::max(voxel.x, voxel.z) < player_.border + tile_voxels;
  }

  /// A tile's first columns, and those of the next tiles.
  bool on_seam(const ivec3& voxel) const {
    const int low = std::min(voxel.x, voxel.z) - player_.border;
    const int high = std::max(voxel.x, voxel.z) - player_.border;
    return low >= 0 && high <= tile_voxels && (low == 0 || high == tile_voxels);
  }

  /// The ground is the lowest floor of each column.
  void look_at_ground() {
    int columns = 0;
    int covered = 0;
    const Floor* previous = nullptr;
    for (const Floor& floor : floors_.all()) {
      if (!floor.buried) lowest_ground_ = std::min(lowest_ground_, floor.voxel.y);
      if (!previous || previous->voxel.x != floor.voxel.x || previous->voxel.z != floor.voxel.z) {
        ++columns;
        covered += int(floor.covered);
      }
      previous = &floor;
    }
    roofed_ = covered * 20 >= columns * 19;
  }

  void add_region(uint32_t first, Survey& survey) {
    const auto index = uint32_t(survey.regions.size());
    Evidence& evidence = survey.regions.emplace_back().evidence;
    const auto join = [&](uint32_t floor) {
      if (floor == no_index || region_of_[floor] != no_index) return;
      region_of_[floor] = index;
      members_.push_back(floor);
    };
    join(first);
    for (size_t i = first_members_.back(); i < members_.size(); ++i) {
      const Floor& floor = floors_.all()[members_[i]];
      for (const uint32_t next : floor.neighbours) join(next);
      if (on_seam(floor.voxel)) survey.seams.push_back({floor.voxel + voxels_.origin, index});
      if (owns(floor.voxel)) weigh(floor, evidence);
    }
    first_members_.push_back(members_.size());
  }

  void weigh(const Floor& floor, Evidence& evidence) const {
    ++evidence.floors;
    evidence.roomy += floor.clearance >= player_.radius;
    if (floor.clearance >= player_.wide_radius) {
      ++evidence.wide;
      evidence.even +=
          std::ranges::all_of(std::array{0, 1, 2, 3}, [&](int side) { return floors_.is_level(floor, side); });
    }
    evidence.raised += floor.voxel.y > lowest_ground_ + player_.jump;
    evidence.covered += floor.covered;
    evidence.indoors += floor.covered && roofed_;
    evidence.buried += floor.buried;
    if (&floor != floors_.in_column(floor.voxel.x, floor.voxel.z).data()) {
      const Floor& below = (&floor)[-1];
      evidence.over_room += !below.buried && floor.voxel.y - below.voxel.y <= tallest_storey_;
    }
    for (int side = 0; side < 4; ++side) {
      if (floor.neighbours[side] == no_index) weigh_edge(floor, side, evidence);
    }
  }

  void weigh_edge(const Floor& floor, int side, Evidence& evidence) const {
    const auto beside = [&](Trait trait) {
      return voxels_.grid.above(floor.voxel + directions[side], trait) & bit_range(1, player_.headroom);
    };
    const uint64_t away = beside(Trait(int(Trait::faces_minus_x) + side));
    const uint64_t towards = beside(Trait(int(Trait::faces_minus_x) + (side + 2) % 4));
    const int balance = std::popcount(towards) - std::popcount(away);
    ++evidence.edges;
    evidence.wall_fronts += balance > 0;
    evidence.wall_backs += balance < 0;
    evidence.two_sided_backs += balance < 0 && (beside(Trait::two_sided) & away) != 0;
  }

  /// The floor from which a player jumps onto this side of `target`, if there is one.
  const Floor* take_off(const Floor& target, int side) const {
    for (int out = 1; out <= player_.wide_radius; ++out) {
      const ivec3 at = target.voxel + directions[side] * out;
      if ((voxels_.grid.above(at, Trait::solid) & bit_range(1, player_.headroom)) != 0) break;
      for (const Floor& floor : floors_.in_column(at.x, at.z)) {
        const int rise = at.y - floor.voxel.y;
        if (rise < 0 || rise > player_.jump) continue;
        if (std::countr_zero(voxels_.grid.above(floor.voxel, Trait::solid) >> 1) >= rise) return &floor;
      }
    }
    return nullptr;
  }

  std::vector<Survey::Jump> find_jumps() const {
    std::vector<Survey::Jump> jumps;
    for (const Floor& target : floors_.all()) {
      if (!owns(target.voxel) && !on_seam(target.voxel)) continue;
      for (int side = 0; side < 4; ++side) {
        const Floor* start = target.neighbours[side] == no_index ? take_off(target, side) : nullptr;
        if (start) jumps.push_back({region_of_[floors_.index_of(*start)], region_of_[floors_.index_of(target)]});
      }
    }
    std::ranges::sort(jumps);
    jumps.erase(std::ranges::unique(jumps).begin(), jumps.end());
    return jumps;
  }

  const TileVoxels& voxels_;
  const Player& player_;
  Floors floors_;
  std::vector<uint32_t> region_of_;
  std::vector<uint32_t> members_;  ///< The floors, region by region.
  std::vector<size_t> first_members_{0};
  int tallest_storey_ = player_.up(tallest_storey_m);
  int lowest_ground_ = VoxelGrid::height;
  bool roofed_ = false;
};

void for_each_list(auto& survey, const auto& action) {
  action(survey.regions);
  action(survey.seams);
  action(survey.jumps);
  action(survey.cells);
  action(survey.volume_cells);
}

std::vector<std::byte> to_bytes(const Survey& survey) {
  std::vector<std::byte> bytes;
  for_each_list(survey, [&](const auto& list) {
    const uint64_t count = list.size();
    for (const std::span<const std::byte> part : {as_bytes(std::span(&count, 1)), as_bytes(std::span(list))}) {
      bytes.insert(bytes.end(), part.begin(), part.end());
    }
  });
  return bytes;
}

Survey from_bytes(std::span<const std::byte> bytes) {
  const auto read = [&](std::span<std::byte> into) {
    std::ranges::copy(bytes.first(into.size()), into.begin());
    bytes = bytes.subspan(into.size());
  };
  Survey survey;
  for_each_list(survey, [&](auto& list) {
    uint64_t count = 0;
    read(as_writable_bytes(std::span(&count, 1)));
    list.resize(count);
    read(as_writable_bytes(std::span(list)));
  });
  return survey;
}

}  // namespace

Survey survey_tile(const Tile& tile, const Player& player, const Cache& cache) {
  const Hash key = cache.enabled() ? hash_of("eye space", player, tile.hash()) : Hash{};
  if (const auto bytes = cache.find(key)) return from_bytes(*bytes);

  const TileVoxels voxels = voxelise(tile, player);
  Survey survey = Surveyor(voxels, player).run(Judge(player, tile.has_navmesh));
  ReachWriter reach(voxels, player, survey.volume_cells);
  for (const Volume* volume : tile.volumes) reach.add(*volume);
  if (cache.enabled()) cache.store(key, to_bytes(survey));
  return survey;
}

}  // namespace sightline::bake
