// Follows the eyes through one pack's baked cells, reading tiles ahead of them and keeping a fixed number.
#pragma once

#include <map>

#include "pack/visibility_tile.hpp"
#include "world/fetcher.hpp"

namespace sightline::world {

/// Points and boxes are in the pack's own space.
class CellTracker {
 public:
  using ReportFailure = std::function<void(const Error&)>;

  CellTracker(std::shared_ptr<const pack::Reader> reader, const RunTask& run_task, const ReportFailure& report_failure);

  /// Returns whether the eyes' cells have changed.
  bool update(std::span<const dvec3> eyes);
  bool settled() const { return tile_fetcher_.idle() && target_fetcher_.idle(); }

  /// The first eye's cell, if every eye is in one. The other queries need that.
  std::optional<uint32_t> cell() const;
  /// Whether `point` is in one of the eyes' cells.
  bool holds(const dvec3& point) const;
  WorldBox bounds() const;
  /// What any of the eyes' cells sees, in ascending order.
  std::span<const uint32_t> pieces() const { return pieces_; }

  /// What the eyes' cells see of `targets()`. It is empty when that is not known, and is read on first use.
  std::span<const pack::VoxelSet> seen_voxels();
  const pack::TargetSpace& targets() const { return targets_; }

 private:
  struct Tile {
    std::shared_ptr<const pack::VisibilityTile> cells;  ///< Null while it is being read, or after that has failed.
    uint64_t last_wanted = 0;
  };
  struct Located {
    std::shared_ptr<const pack::VisibilityTile> tile;
    uint32_t cell = 0;

    bool operator==(const Located&) const = default;
  };

  void want_tiles_around(const dvec3& eye);
  void want(uint32_t tile);
  void forget_oldest_tiles();
  std::optional<Located> locate(const dvec3& eye) const;
  void read_pieces();

  std::shared_ptr<const pack::Reader> reader_;
  const pack::VisibilityIndex& index_;
  Fetcher<std::shared_ptr<const pack::VisibilityTile>> tile_fetcher_;
  Fetcher<pack::TargetSpace> target_fetcher_;
  uint64_t frame_ = 0;
  std::map<uint32_t, Tile> tiles_;
  pack::TargetSpace targets_;

  std::vector<Located> cells_;
  std::vector<uint32_t> pieces_;
  std::vector<pack::VoxelSet> seen_;
  std::optional<size_t> seen_count_;

  // Kept for their memory.
  std::vector<Located> next_cells_;
  std::vector<uint32_t> other_pieces_;
  std::vector<uint32_t> joined_pieces_;
};

}  // namespace sightline::world
