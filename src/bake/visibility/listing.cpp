#include "bake/visibility/listing.hpp"

#include <algorithm>
#include <set>

namespace sightline::bake::visibility {
namespace {

/// Sampling misses a little, and what it misses in one cell it has nearly always found in a cell nearby. So a set is
/// hedged with what those see, up to this share of its own triangles.
constexpr double hedge_share = 0.25;
/// What being near counts for, where being seen from the next cell counts for 1.
constexpr float near_votes = 0.3F;

void sort_unique(std::vector<uint32_t>& numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::ranges::unique(numbers).begin(), numbers.end());
}

class Lister {
 public:
  Lister(const Setup& setup, const Neighborhood& around)
      : setup_(setup), around_(around), votes_(around.targets.numbers.size()) {}

  std::vector<uint32_t> pieces(uint32_t cell) {
    const Neighborhood::Cell& viewer = around_.cells[cell];
    const VisibilitySettings& settings = setup_.context.settings().visibility;
    const std::span own = around_.targets.row(cell);
    listed_.assign(own.begin(), own.end());
    if (settings.merge_neighbors) {
      for (const uint32_t other : viewer.beside) {
        std::ranges::transform(listed_, around_.targets.row(other), listed_.begin(), std::bit_or());
      }
    }
    hedge(viewer);

    std::vector<uint32_t> pieces;
    const float least_radians = glm::radians(settings.least_size_degrees);
    pack::for_each_bit(listed_, [&](uint32_t position) {
      const Box& bounds = target_at(position).bounds;
      if (least_radians > 0 && length(bounds.size()) < least_radians * gap_between(bounds, viewer.reach)) return;
      std::ranges::copy(setup_.targets.pieces(around_.targets.numbers[position]), std::back_inserter(pieces));
    });
    std::ranges::sort(pieces);
    return pieces;
  }

 private:
  const Target& target_at(uint32_t position) const { return setup_.targets[around_.targets.numbers[position]]; }

  /// Those targets go first that the nearest cells see, that would be the worst to miss, and that cost the least.
  void hedge(const Neighborhood::Cell& viewer) {
    ranked_.clear();
    for (const uint32_t position : vote(viewer)) {
      const Target& target = target_at(position);
      const vec3 size = target.bounds.size();
      const float width_m = std::sqrt(size.x * size.y + size.y * size.z + size.z * size.x);
      const float radians = std::min(width_m / (gap_between(target.bounds, viewer.reach) + setup_.block_size_m), 1.F);
      ranked_.emplace_back(std::exchange(votes_[position], 0) * radians / float(target.triangles), position);
    }
    std::ranges::sort(ranked_, std::greater());

    double spare_triangles = 0;
    pack::for_each_bit(listed_, [&](uint32_t position) { spare_triangles += target_at(position).triangles; });
    spare_triangles *= hedge_share;
    for (const auto& [worth, position] : ranked_) {
      if (target_at(position).triangles > spare_triangles) continue;
      spare_triangles -= target_at(position).triangles;
      listed_[position / 64] |= uint64_t{1} << (position % 64);
    }
  }

  /// The cells within two steps vote for what they see. Returns the unlisted targets that have votes.
  std::vector<uint32_t> vote(const Neighborhood::Cell& viewer) {
    std::vector<uint32_t> voters;
    for (const uint32_t step : viewer.joined) {
      voters.insert(voters.end(), around_.cells[step].joined.begin(), around_.cells[step].joined.end());
    }
    sort_unique(voters);

    std::vector<uint32_t> voted;
    const auto add_votes = [&](uint32_t position, float votes) {
      if (votes_[position] == 0) voted.push_back(position);
      votes_[position] += votes;
    };
    for (const uint32_t position : viewer.near) {
      if ((listed_[position / 64] >> (position % 64) & 1) == 0) add_votes(position, near_votes);
    }
    unlisted_.resize(listed_.size());
    for (const uint32_t voter : voters) {
      const vec3 way = (around_.cells[voter].blocks.center() - viewer.blocks.center()) / setup_.block_size_m;
      const float square = std::max(dot(way, way), 1.F);
      std::ranges::transform(around_.targets.row(voter), listed_, unlisted_.begin(),
                             [](uint64_t seen, uint64_t listed) { return seen & ~listed; });
      pack::for_each_bit(unlisted_, [&](uint32_t position) { add_votes(position, 1 / (square * square)); });
    }
    return voted;
  }

  const Setup& setup_;
  const Neighborhood& around_;
  // All of these are over the positions in the neighborhood's list of targets.
  std::vector<uint64_t> listed_;
  std::vector<uint64_t> unlisted_;
  std::vector<float> votes_;
  std::vector<std::pair<float, uint32_t>> ranked_;
};

pack::SetRows merge_voxels(const BakedTile& tile, const Neighborhood& around) {
  std::vector<std::set<std::pair<const BakedTile*, uint32_t>>> sources(tile.voxels.count);
  for (size_t cell = 0; cell < tile.voxel_rows.size(); ++cell) {
    for (const uint32_t beside : around.cells[cell].beside) {
      const Neighborhood::Cell& other = around.cells[beside];
      sources[tile.voxel_rows[cell]].emplace(other.tile, other.tile->voxel_rows[other.row]);
    }
  }
  std::vector<std::vector<uint32_t>> sets(sources.size());
  for (size_t set = 0; set < sets.size(); ++set) {
    for (const auto& [other, row] : sources[set]) {
      const size_t before = sets[set].size();
      other->voxels.for_each(row, [&](uint32_t voxel) { sets[set].push_back(voxel); });
      if (sets[set].size() == before) {  // An empty row has no data, and so may see anything.
        sets[set].clear();
        break;
      }
    }
    sort_unique(sets[set]);
  }
  return pack::to_rows(sets);
}

}  // namespace

pack::TileContents list_tile(const Setup& setup, const Tiles& tiles, const Tile& tile) {
  const BakedTile& baked = *tile.baked;
  pack::TileContents contents{.voxel_rows = baked.voxel_rows};
  for (size_t block = 0; block < tile.blocks.own.size(); ++block) {
    if (const uint32_t cell = baked.cell_of_block[block]; cell != no_index) {
      contents.blocks.push_back({tile.blocks.own[block].coordinates + setup.origin_blocks, baked.reach[block], cell});
    }
  }

  const Neighborhood around(setup, tiles, tile);
  Lister lister(setup, around);
  std::vector<std::vector<uint32_t>> sets(baked.targets.count);
  for (uint32_t cell = 0; cell < sets.size(); ++cell) sets[cell] = lister.pieces(cell);
  contents.pieces = pack::to_rows(sets);
  contents.voxels = setup.context.settings().visibility.merge_neighbors ? merge_voxels(baked, around) : baked.voxels;
  return contents;
}

}  // namespace sightline::bake::visibility
