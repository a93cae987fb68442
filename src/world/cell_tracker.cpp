#include "world/cell_tracker.hpp"

#include <algorithm>

namespace sightline::world {
namespace {

constexpr size_t max_tiles = 64;

}  // namespace

CellTracker::CellTracker(std::shared_ptr<const pack::Reader> reader, const RunTask& run_task,
                         const ReportFailure& report_failure)
    : reader_(std::move(reader)),
      index_(*reader_->index().visibility()),
      tile_fetcher_({run_task, max_tiles,
                     [source = reader_](uint32_t tile) {
                       return [=] { return std::make_shared<const pack::VisibilityTile>(*source, tile); };
                     },
                     [this](uint32_t tile, auto cells) { tiles_[tile].cells = std::move(cells); }, report_failure}),
      target_fetcher_({run_task, 1, [source = reader_](uint32_t) { return [=] { return read_target_space(*source); }; },
                       [this](uint32_t, pack::TargetSpace targets) {
                         targets_ = std::move(targets);
                         seen_count_.reset();
                       },
                       report_failure}) {
  target_fetcher_.want(0);
}

bool CellTracker::update(std::span<const dvec3> eyes) {
  ++frame_;
  for (const dvec3& eye : eyes) want_tiles_around(eye);
  tile_fetcher_.update();
  target_fetcher_.update();
  forget_oldest_tiles();

  next_cells_.clear();
  for (const dvec3& eye : eyes) {
    const std::optional<Located> located = locate(eye);
    if (!located) {
      next_cells_.clear();
      break;
    }
    if (std::ranges::count(next_cells_, *located) == 0) next_cells_.push_back(*located);
  }
  if (next_cells_ == cells_) return false;
  std::swap(cells_, next_cells_);
  read_pieces();
  seen_count_.reset();
  return true;
}

std::optional<uint32_t> CellTracker::cell() const {
  if (cells_.empty()) return std::nullopt;
  return cells_.front().cell;
}

bool CellTracker::holds(const dvec3& point) const {
  const std::optional<Located> located = locate(point);
  return located && std::ranges::count(cells_, *located) > 0;
}

WorldBox CellTracker::bounds() const {
  WorldBox box;
  for (const auto& [tile, cell] : cells_) box.add(tile->bounds(cell));
  return box;
}

std::span<const pack::VoxelSet> CellTracker::seen_voxels() {
  if (!seen_count_) {
    seen_.resize(std::max(seen_.size(), cells_.size()));
    bool known = targets_.voxel_size_m > 0;
    for (size_t i = 0; i < cells_.size(); ++i) known = known && cells_[i].tile->seen_voxels(cells_[i].cell, seen_[i]);
    seen_count_ = known ? cells_.size() : 0;
  }
  return std::span(seen_).first(*seen_count_);
}

void CellTracker::want_tiles_around(const dvec3& eye) {
  const double step_m = visibility_tile_size_m(index_);
  // The eye's own tile comes first.
  for (const double z : {0.0, -step_m, step_m}) {
    for (const double x : {0.0, -step_m, step_m}) {
      if (const auto tile = find_visibility_tile(index_, eye + dvec3(x, 0, z))) want(*tile);
    }
  }
}

void CellTracker::want(uint32_t tile) {
  const auto [entry, is_new] = tiles_.try_emplace(tile);
  entry->second.last_wanted = frame_;
  if (is_new) tile_fetcher_.want(tile);
}

void CellTracker::forget_oldest_tiles() {
  while (tiles_.size() > max_tiles) {
    tiles_.erase(std::ranges::min_element(tiles_, {}, [](const auto& entry) { return entry.second.last_wanted; }));
  }
}

std::optional<CellTracker::Located> CellTracker::locate(const dvec3& eye) const {
  const auto entry = tiles_.find(find_visibility_tile(index_, eye).value_or(no_index));
  if (entry == tiles_.end() || !entry->second.cells) return std::nullopt;
  const std::optional<uint32_t> cell = entry->second.cells->locate(eye);
  if (!cell) return std::nullopt;
  return Located{entry->second.cells, *cell};
}

void CellTracker::read_pieces() {
  pieces_.clear();
  for (const auto& [tile, cell] : cells_) {
    tile->pieces(cell, other_pieces_);
    joined_pieces_.clear();
    std::ranges::set_union(pieces_, other_pieces_, std::back_inserter(joined_pieces_));
    std::swap(pieces_, joined_pieces_);
  }
}

}  // namespace sightline::world
