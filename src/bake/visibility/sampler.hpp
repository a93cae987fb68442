// Finds the targets that each cell of a tile sees.
//
// Random rays find the large things. All else follows from the fact that visibility is continuous: what a cell sees,
// its neighbours probably see, and so does it see what touches that. Rays are aimed at those suspects until none is
// left. See Bittner et al., Adaptive Global Visibility Sampling, and Wonka et al., Guided Visibility Sampling.
#pragma once

#include <deque>

#include "bake/visibility/setup.hpp"
#include "bake/visibility/view_cell.hpp"

namespace sightline::bake::visibility {

struct SamplerDef {
  float effort = 1;
  /// A cell that sees more targets than this is given up.
  uint32_t max_targets = no_index;
};

class Sampler {
 public:
  /// Does all the sampling.
  Sampler(const Setup& setup, std::span<const ViewCell> cells, const SamplerDef& def, Probe& probe, Random& random);

  bool given_up(uint32_t cell) const { return cell_states_[cell].seen.size() > def_.max_targets; }
  /// In ascending order.
  std::vector<uint32_t> targets(uint32_t cell) const;
  /// A line of sight through the cell for each target that it sees.
  std::vector<Ray> lines(uint32_t cell) const;

 private:
  enum class Status : uint8_t { unknown, suspected, cleared, seen };

  /// What is known of one target from one cell.
  struct Pair {
    /// In `lines_`: the one on which the target was seen, or else the last one that cast suspicion on it.
    uint32_t line = no_index;
    Status status = Status::unknown;
  };
  /// A target that this tile has come across. Its place in `subjects_` is its name here.
  struct Subject {
    uint32_t target = 0;
    std::vector<Pair> pairs;  ///< By cell.
    std::optional<std::vector<uint32_t>> touching;
  };
  struct CellState {
    std::vector<uint32_t> neighbors;
    std::vector<uint32_t> seen;  ///< Subjects.
  };
  struct PairId {
    uint32_t cell = 0;
    uint32_t subject = 0;
  };
  static constexpr size_t round_count = 3;

  void map_cells();
  uint32_t subject_of(uint32_t target);
  Pair& pair(PairId id) { return subjects_[id.subject].pairs[id.cell]; }

  void explore(uint32_t cell);
  void settle();
  void spread(PairId id);
  void suspect(PairId id, uint32_t line);
  void examine(PairId id, size_t round);
  int rays_for(PairId id, size_t round) const;
  void aim(PairId id, int attempt);

  void look_at(uint32_t cell, const vec3& eye, const vec3& point);
  void look(uint32_t cell, const Ray& ray);
  void credit(PairId id);

  const Setup& setup_;
  std::span<const ViewCell> cells_;
  SamplerDef def_;
  Probe& probe_;
  Random& random_;

  pack::VoxelSet block_grid_;
  std::vector<uint32_t> cell_of_block_;
  std::vector<CellState> cell_states_;
  std::vector<Subject> subjects_;
  std::unordered_map<uint32_t, uint32_t> subject_of_target_;
  std::vector<Ray> lines_;

  std::deque<PairId> newly_seen_;
  /// Most suspects fall to a ray or two, so each gets a few before any gets many.
  std::array<std::deque<PairId>, round_count> suspects_;
  std::vector<std::pair<uint32_t, float>> sorted_hits_;
  std::vector<uint32_t> guides_;
};

}  // namespace sightline::bake::visibility
