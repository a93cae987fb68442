// The record of what the cells of a tile are known to see.
#pragma once

#include <deque>

#include "bake/visibility/setup.hpp"
#include "bake/visibility/view_cell.hpp"

namespace sightline::bake::visibility {

/// A subject is a target that the tile has come across. They are numbered in the order in which it did.
struct PairId {
  uint32_t cell = 0;
  uint32_t subject = 0;
};

/// What is known of one subject from one cell.
struct Pair {
  enum Status : uint8_t {
    unknown,
    suspected,
    cleared,         ///< Not found, while no neighbour saw it.
    cleared_guided,  ///< Not found, even beside the lines on which neighbours see it.
    seen,
  };

  /// The line on which it was seen, or else the one that cast suspicion on it, if any did.
  uint32_t line = no_index;
  Status status = unknown;
};

class Sightings {
 public:
  Sightings(const Setup& setup, std::span<const ViewCell> cells);

  /// The cells that no wall parts from this one.
  std::span<const uint32_t> neighbors(uint32_t cell) const { return neighbors_[cell]; }
  /// Calls `visit` with cells whose blocks the line crosses, in their order along it.
  template <class Visit>
  void for_each_cell_along(const Ray& line, Visit&& visit) const {
    walk_cubes(line, setup_.block_size_m, cell_at_.grid, [&](uint32_t block) {
      if (const uint32_t cell = cell_at_.numbers[block]; cell != no_index) visit(cell);
    });
  }

  uint32_t subject_of(uint32_t target);
  uint32_t target_of(uint32_t subject) const { return subjects_[subject].target; }
  /// The subjects that touch this one. The list holds until another subject is added.
  std::span<const uint32_t> touching(uint32_t subject, Probe& probe);

  Pair& operator[](PairId id) { return subjects_[id.subject].pairs[id.cell]; }
  const Ray& line(uint32_t line) const { return lines_[line]; }

  /// Credits the hits to the cell, and to the others that the ray crosses on its way to them.
  /// Returns the line to the farthest that is new to the cell.
  std::optional<Ray> record(uint32_t cell, const Ray& ray, std::span<const Hit> hits);
  /// The next pair that has been seen since it was last asked.
  std::optional<PairId> take_newly_seen();

  std::span<const uint32_t> seen(uint32_t cell) const { return seen_[cell]; }
  /// In ascending order.
  std::vector<uint32_t> seen_targets(uint32_t cell) const;
  /// A line of sight through the cell for each target that it sees.
  std::vector<Ray> lines(uint32_t cell) const;

 private:
  struct Subject {
    uint32_t target = 0;
    std::vector<Pair> pairs;         ///< By cell.
    std::vector<uint32_t> touching;  ///< With itself, once it is known.
  };

  void credit(PairId id);

  const Setup& setup_;
  std::span<const ViewCell> cells_;
  BlockMap cell_at_;
  std::vector<std::vector<uint32_t>> neighbors_;
  std::vector<std::vector<uint32_t>> seen_;
  std::vector<Subject> subjects_;
  std::unordered_map<uint32_t, uint32_t> subject_of_target_;
  std::vector<Ray> lines_;
  std::deque<PairId> newly_seen_;
  std::vector<std::pair<uint32_t, float>> sorted_hits_;
};

}  // namespace sightline::bake::visibility
