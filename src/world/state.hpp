// All that a World holds. The renderer reads it directly.
#pragma once

#include <deque>

#include "world/candidates.hpp"
#include "world/models.hpp"

namespace sightline::world {

/// The cell-to-cell data for the eyes' cells: a voxel is hidden when it is in `covered` and in no set of `seen`.
struct HiddenSpace {
  dvec3 origin{0};
  const pack::TargetSpace* targets = nullptr;
  std::span<const pack::VoxelSet> seen;
  Pack pack;

  bool hides(const WorldBox& box) const;
};

struct State {
  explicit State(WorldDef def) : run_task(std::move(def.run_task)) {}

  Pack open(PackDef def);
  void close(Pack pack);
  void update(std::span<const Point> new_eyes);
  bool settled();
  /// Throws unless the pack is open and ready.
  OpenPack& ready_pack(Pack pack);
  void report(Event event);
  CellTracker::ReportFailure failed_read_reporter(Pack pack);

  /// Finds out which baked sets the changes since the last call have spoilt, or mended.
  void check_sets();
  /// Whether some pack has a baked set, and all such sets hold for rays that start at these points.
  bool sets_hold(std::span<const dvec3> ray_origins);
  const CandidateList& candidates(bool use_sets);
  std::optional<HiddenSpace> hidden_space();
  /// Grows whenever a pack comes or goes.
  uint64_t packs_version() const { return packs_version_; }
  /// Grows then too, and whenever the eyes change cell.
  uint64_t cells_version() const { return cells_version_; }

  RunTask run_task;
  Scene scene;
  SlotMap<Pack, std::unique_ptr<OpenPack>> packs;
  Models models{scene.instances};
  std::deque<Event> events;
  WorldBox eyes;
  bool has_renderer = false;

 private:
  /// What a result was worked out from: the versions of the instances and of the packs or cells.
  using Versions = std::pair<uint64_t, uint64_t>;

  void continue_opening(Pack handle, OpenPack& pack);

  std::vector<OpenPack*> ready_packs_;
  std::vector<dvec3> local_eyes_;
  uint64_t packs_version_ = 1;
  uint64_t cells_version_ = 1;
  Versions sets_checked_;
  CandidateBuilder builder_;
  CandidateList all_;
  Versions all_built_;
  CandidateList visible_;
  Versions visible_built_;
};

}  // namespace sightline::world
