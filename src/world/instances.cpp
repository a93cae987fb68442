#include "world/instances.hpp"

#include <bit>

#include "pack/vertex.h"

namespace sightline::world {
namespace {

using namespace shared;

constexpr Instance vacant{.block_y_and_flags = instance_hidden};
constexpr uint64_t all_members = ~uint64_t{0};

bool differs_from_proxy(const Instance& instance) {
  return has_any(instance, instance_hidden | instance_unbaked | instance_restyled | instance_lod_forced);
}

}  // namespace

Range Instances::allocate(uint32_t count) {
  const Range rows = instances.allocate(count, vacant);
  district_of_.resize(instances.size());
  return rows;
}

void Instances::load_district(uint32_t district, const DistrictDef& def) {
  beside(states_, district) = {.members = def.instances.count == 0 ? 0 : all_members >> (64 - def.instances.count),
                               .baked_error_m = def.error_m,
                               .baked_bounds = def.bounds};
  districts.edit(district) = {.first_instance = def.instances.first, .parent = def.parent, .error_m = def.error_m};
  set_bounds(district, def.bounds);
  std::fill_n(district_of_.begin() + def.instances.first, def.instances.count, district);
  ++districts_version_;
}

void Instances::load(uint32_t id, const Instance& instance) {
  instances.edit(id) = instance;
  if (has_any(instance, instance_unbaked)) count_unbaked(id, 1);
}

void Instances::free(Range instance_rows, Range district_rows) {
  for (uint32_t id = instance_rows.first; id < instance_rows.end(); ++id) {
    if (has_any(instances[id], instance_unbaked)) count_unbaked(id, -1);
  }
  baked_.erase(baked_.lower_bound(instance_rows.first), baked_.lower_bound(instance_rows.end()));
  instances.free(instance_rows);
  districts.free(district_rows);
  ++districts_version_;
}

uint32_t Instances::add(const Instance& instance) {
  if (added_districts_with_room_.empty()) {
    const Range rows = allocate(max_district_pieces);
    const uint32_t district = allocate_districts(1).first;
    load_district(district, {bounds(instance), rows});
    added_districts_.insert(district);
    added_districts_with_room_.insert(district);
  }
  // Every added instance is unbaked, so that mask tells which rows are taken.
  const uint32_t district = *added_districts_with_room_.begin();
  const uint32_t id = districts[district].first_instance + std::countr_one(unbaked_members(district));
  if (unbaked_members(district) == 0) set_bounds(district, bounds(instance));
  load(id, instance);
  include(district, bounds(instance));
  if (unbaked_members(district) == all_members) added_districts_with_room_.erase(district);
  return id;
}

void Instances::remove_added(uint32_t id) {
  const uint32_t district = district_of(id);
  count_unbaked(id, -1);
  instances.edit(id) = vacant;
  added_districts_with_room_.insert(district);
  // One empty district is kept, so that a model that comes and goes does not change the list of all districts.
  if (unbaked_members(district) != 0 || added_districts_with_room_.size() == 1) return;
  added_districts_.erase(district);
  added_districts_with_room_.erase(district);
  free({districts[district].first_instance, max_district_pieces}, {district, 1});
}

void Instances::change_flags(uint32_t id, uint32_t mask, uint32_t flags) {
  if ((flags_of(instances[id]) & mask) == flags) return;
  const Instance before = instances[id];
  Instance& after = instances.edit(id);
  set_flags(after, mask, false);
  set_flags(after, flags, true);

  const int unbaked = has_any(after, instance_unbaked) - has_any(before, instance_unbaked);
  if (unbaked != 0) count_unbaked(id, unbaked);
  const int changed = differs_from_proxy(after) - differs_from_proxy(before);
  const int forced = has_any(after, instance_lod_forced) - has_any(before, instance_lod_forced);
  if (changed != 0 || forced != 0) count_changed(id, changed, forced);
  if (leaves_hole(after) != leaves_hole(before)) ++version_;
}

void Instances::move(uint32_t id, const Affine& world_from_mesh) {
  Instance& instance = instances.edit(id);
  set_transform(instance, world_from_mesh);
  if (!has_any(instance, instance_unbaked)) return;
  const WorldBox box = bounds(instance, world_from_mesh);
  if (!states_[district_of(id)].bounds.holds(box)) include(district_of(id), box);
}

void Instances::restyle(Range rows, uint32_t material, uint32_t flags) {
  for (uint32_t id = rows.first; id < rows.end(); ++id) {
    if (instances[id].material == material) change_flags(id, instance_restyled | instance_thinned, flags);
  }
}

WorldBox Instances::bounds(const Instance& instance, const Affine& world_from_mesh) const {
  const Box box = meshes_.bounds(instance.mesh);
  if (!has_any(instance, instance_billboard)) return world_from_mesh * box;
  const float reach_m = length(max(abs(box.min), abs(box.max))) * world_from_mesh.scale();
  return WorldBox{world_from_mesh.translation, world_from_mesh.translation}.grown(reach_m);
}

void Instances::count(const Instance& instance, ClassLoads& loads, int times) const {
  const bool drawn_twice = has_any(instance, instance_double_sided) && class_of(instance) != class_cutout;
  loads[class_of(instance)].add(meshes_.loads[instance.mesh], drawn_twice ? 2 * times : times);
}

bool Instances::leaves_hole(const Instance& instance) {
  return has_any(instance, instance_hides_in_sets) &&
         has_any(instance, instance_hidden | instance_unbaked | instance_thinned);
}

void Instances::set_bounds(uint32_t district, const WorldBox& bounds) {
  states_[district].bounds = bounds;
  const Place center(clamp(bounds.center(), -max_coordinate_m, max_coordinate_m));
  District& row = districts.edit(district);
  row.center_offset = center.offset;
  row.block_xz = center.packed_xz();
  row.block_y = center.packed_y();
  row.half_size = bounds.size() / 2.0;
}

// Bounds only grow, which costs the same however large the district is.
void Instances::include(uint32_t district, WorldBox bounds) {
  // The slack spares most small movements the work.
  constexpr double slack_m = 1;
  for (; district != no_index; district = districts[district].parent) {
    WorldBox grown = states_[district].bounds;
    if (grown.holds(bounds)) return;
    grown.add(bounds.grown(slack_m));
    set_bounds(district, grown);
    bounds = grown;
  }
}

void Instances::count_unbaked(uint32_t id, int change) {
  const uint32_t district = district_of(id);
  uint64_t& mask = states_[district].unbaked_members;
  if (mask == 0) unbaked_districts_.insert(district);
  mask ^= uint64_t{1} << (id - districts[district].first_instance);
  if (mask == 0) unbaked_districts_.erase(district);
  count(instances[id], unbaked_loads_, change);
  ++version_;
}

// A district that must not stand in for an instance gets an error that no view accepts, so its children show.
void Instances::count_changed(uint32_t id, int changed, int forced) {
  const uint32_t own = district_of(id);
  for (uint32_t district = own; district != no_index; district = districts[district].parent) {
    DistrictState& state = states_[district];
    state.changed_below += changed;
    if (district != own) state.forced_below += forced;
    const bool is_proxy = state.members == 0 || has_any(instances[districts[district].first_instance], instance_proxy);
    const bool is_refused = (is_proxy ? state.changed_below : state.forced_below) > 0;
    districts.edit(district).error_m = is_refused ? std::numeric_limits<float>::max() : state.baked_error_m;
    if (state.changed_below == 0 && state.unbaked_members == 0) set_bounds(district, state.baked_bounds);
  }
}

}  // namespace sightline::world
