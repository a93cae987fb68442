#include "world/state.hpp"

#include <utility>

namespace sightline::world {
namespace {

/// A host that never polls must not run out of memory for it.
constexpr size_t max_events = 4096;

bool contains(const pack::VoxelSet& set, const ivec3& voxel) {
  const uint32_t bit = shared::voxel_bit({.first = set.min, .size = set.size}, voxel);
  return bit != no_index && (set.bits[bit / 32] >> (bit % 32) & 1) != 0;
}

}  // namespace

bool HiddenSpace::hides(const WorldBox& box) const {
  if (!within_world(box.min) || !within_world(box.max)) return false;
  const ivec3 first = floor((box.min - origin) / double(targets->voxel_size_m));
  const ivec3 last = floor((box.max - origin) / double(targets->voxel_size_m));
  const vec3 span = last - first + 1;
  if (any(lessThan(last, first)) || span.x * span.y * span.z > shared::max_tested_voxels) return false;
  for (int y = first.y; y <= last.y; ++y) {
    for (int z = first.z; z <= last.z; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        const auto has_voxel = [&](const pack::VoxelSet& set) { return contains(set, {x, y, z}); };
        if (!has_voxel(targets->covered) || std::ranges::any_of(seen, has_voxel)) return false;
      }
    }
  }
  return true;
}

Pack State::open(PackDef def) {
  const Pack handle = packs.add(nullptr);
  try {
    *packs.find(handle) = std::make_unique<OpenPack>(std::move(def), scene, run_task, failed_read_reporter(handle));
  } catch (...) {
    packs.remove(handle);
    throw;
  }
  return handle;
}

void State::close(Pack pack) {
  const auto* found = packs.find(pack);
  if (!found) fail(ErrorCode::invalid_argument, "the pack is not open");
  models.remove_all_of(pack);
  std::erase(ready_packs_, found->get());
  packs.remove(pack);
  ++packs_version_;
  ++cells_version_;
}

void State::update(std::span<const Point> new_eyes) {
  WorldBox box;
  for (const Point& eye : new_eyes) {
    if (!within_world(from_api(eye))) {
      fail(ErrorCode::invalid_argument, "an eye is not finite, or lies more than {} km from the origin",
           max_coordinate_m / 1000);
    }
    box.add(from_api(eye));
  }
  eyes = new_eyes.empty() ? WorldBox{dvec3(0), dvec3(0)} : box;

  packs.for_each([&](Pack handle, const auto& pack) {
    if (!pack->ready()) continue_opening(handle, *pack);
  });
  for (OpenPack* pack : ready_packs_) {
    if (!pack->cells) continue;
    local_eyes_.clear();
    for (const Point& eye : new_eyes) local_eyes_.push_back(from_api(eye) - pack->origin);
    cells_version_ += pack->cells->update(local_eyes_);
  }
}

void State::continue_opening(Pack handle, OpenPack& pack) {
  if (const Result<> result = guarded([&] { pack.continue_opening(); }); !result) {
    close(handle);
    report({Event::Kind::pack_failed, handle, result.error()});
  } else if (pack.ready()) {
    ready_packs_.push_back(&pack);
    ++packs_version_;
    ++cells_version_;
    report({Event::Kind::pack_ready, handle});
  }
}

bool State::settled() {
  bool settled = true;
  packs.for_each(
      [&](Pack, const auto& pack) { settled = settled && pack->ready() && (!pack->cells || pack->cells->settled()); });
  return settled;
}

OpenPack& State::ready_pack(Pack pack) {
  const auto* found = packs.find(pack);
  if (!found) fail(ErrorCode::invalid_argument, "the pack is not open");
  if (!(*found)->ready()) fail(ErrorCode::invalid_argument, "the pack is not ready; call update() until it is");
  return **found;
}

CellTracker::ReportFailure State::failed_read_reporter(Pack pack) {
  return [this, pack](const Error& error) { report({Event::Kind::read_failed, pack, error}); };
}

void State::report(Event event) {
  if (events.size() == max_events) events.pop_front();
  events.push_back(std::move(event));
}

// A set relied on a piece to hide something only if it holds that piece: the first thing that a ray meets is seen.
void State::check_sets() {
  const Versions now{scene.instances.version(), cells_version_};
  if (std::exchange(sets_checked_, now) == now) return;
  for (OpenPack* pack : ready_packs_) {
    pack->set_has_hole = pack->cells && std::ranges::any_of(pack->cells->pieces(), [&](uint32_t piece) {
                           return Instances::leaves_hole(scene.instances.instances[pack->instances.first + piece]);
                         });
  }
}

bool State::sets_hold(std::span<const dvec3> ray_origins) {
  check_sets();
  bool any_set = false;
  for (const OpenPack* pack : ready_packs_) {
    if (!pack->has_set()) continue;
    any_set = true;
    for (const dvec3& point : ray_origins) {
      if (!pack->cells->holds(point - pack->origin)) return false;
    }
  }
  return any_set && !ray_origins.empty();
}

const CandidateList& State::candidates(bool use_sets) {
  check_sets();
  CandidateList& list = use_sets ? visible_ : all_;
  const Versions now = use_sets ? Versions{scene.instances.version(), cells_version_}
                                : Versions{scene.instances.districts_version(), packs_version_};
  if (std::exchange(use_sets ? visible_built_ : all_built_, now) != now) {
    builder_.build(scene.instances, ready_packs_, use_sets, list);
  }
  list.loads = list.pack_loads;
  list.loads.add(scene.instances.unbaked_loads());
  return list;
}

std::optional<HiddenSpace> State::hidden_space() {
  check_sets();
  std::optional<HiddenSpace> space;
  packs.for_each([&](Pack handle, const auto& pack) {
    if (space || !pack->has_set() || pack->cells->seen_voxels().empty()) return;
    space = {pack->origin, &pack->cells->targets(), pack->cells->seen_voxels(), handle};
  });
  return space;
}

}  // namespace sightline::world
