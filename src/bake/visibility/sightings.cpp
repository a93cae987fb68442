#include "bake/visibility/sightings.hpp"

#include <algorithm>
#include <ranges>

namespace sightline::bake::visibility {
namespace {

/// Targets whose bounds are this close count as touching.
constexpr float touch_m = 0.1F;

}  // namespace

Sightings::Sightings(const Setup& setup, std::span<const ViewCell> cells)
    : setup_(setup),
      cells_(cells),
      cell_at_(cells | std::views::transform(&ViewCell::blocks) | std::views::join),
      neighbors_(cells.size()),
      seen_(cells.size()) {
  enter_cells(cells, cell_at_);
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    for (const ivec3& block : cells[cell].blocks()) {
      for_each_cube(GridBox{block, block}.grown(1), [&](const ivec3& beside) {
        const uint32_t other = cell_at_[beside];
        if (other == no_index || other == cell || std::ranges::count(neighbors_[cell], other) != 0) return;
        if (touch(cells[other].bounds(), cells[cell].bounds(), setup.block_size_m)) neighbors_[cell].push_back(other);
      });
    }
  }
}

uint32_t Sightings::subject_of(uint32_t target) {
  const auto [entry, is_new] = subject_of_target_.try_emplace(target, uint32_t(subjects_.size()));
  if (is_new) subjects_.push_back({target, std::vector<Pair>(cells_.size())});
  return entry->second;
}

std::span<const uint32_t> Sightings::touching(uint32_t subject, Probe& probe) {
  if (subjects_[subject].touching.empty()) {
    std::vector<uint32_t> found = probe.targets_overlapping(setup_.targets[target_of(subject)].bounds.grown(touch_m));
    for (uint32_t& target : found) target = subject_of(target);
    subjects_[subject].touching = std::move(found);
  }
  return subjects_[subject].touching;
}

std::optional<Ray> Sightings::record(uint32_t cell, const Ray& ray, std::span<const Hit> hits) {
  sorted_hits_.clear();
  for (const Hit& hit : hits) sorted_hits_.emplace_back(setup_.targets.of_piece(hit.piece), hit.distance_m);
  if (sorted_hits_.size() > 1) std::ranges::sort(sorted_hits_);

  std::optional<Ray> farthest;
  for (const auto& [target, distance_m] : sorted_hits_) {
    const uint32_t subject = subject_of(target);
    if ((*this)[{cell, subject}].status == Pair::seen) continue;
    const Ray& line = lines_.emplace_back(ray.origin, ray.direction, distance_m);
    credit({cell, subject});
    const auto share = [&](uint32_t other) {
      if ((*this)[{other, subject}].status != Pair::seen && cells_[other].crossing(line)) credit({other, subject});
    };
    std::ranges::for_each(neighbors_[cell], share);
    for_each_cell_along(line, share);
    if (!farthest || distance_m > farthest->length_m) farthest = line;
  }
  return farthest;
}

void Sightings::credit(PairId id) {
  (*this)[id] = {uint32_t(lines_.size() - 1), Pair::seen};
  seen_[id.cell].push_back(id.subject);
  newly_seen_.push_back(id);
}

std::optional<PairId> Sightings::take_newly_seen() {
  if (newly_seen_.empty()) return std::nullopt;
  const PairId id = newly_seen_.front();
  newly_seen_.pop_front();
  return id;
}

std::vector<uint32_t> Sightings::seen_targets(uint32_t cell) const {
  std::vector<uint32_t> targets;
  for (const uint32_t subject : seen_[cell]) targets.push_back(target_of(subject));
  std::ranges::sort(targets);
  return targets;
}

std::vector<Ray> Sightings::lines(uint32_t cell) const {
  std::vector<Ray> lines;
  for (const uint32_t subject : seen_[cell]) lines.push_back(lines_[subjects_[subject].pairs[cell].line]);
  return lines;
}

}  // namespace sightline::bake::visibility
