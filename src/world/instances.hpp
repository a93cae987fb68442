// Every instance in the world, and the districts that group them. All changes pass through here, so that
// district bounds stay conservative and no proxy stands in for something that has changed.
#pragma once

#include <array>
#include <map>
#include <set>

#include "world/meshes.hpp"
#include "world/place.hpp"

namespace sightline::world {

/// A Load for each material class.
struct ClassLoads : std::array<Load, shared::class_count> {
  void add(const ClassLoads& other) {
    for (size_t i = 0; i < size(); ++i) (*this)[i].add(other[i]);
  }
  Load total() const {
    Load sum;
    for (const Load& load : *this) sum.add(load);
    return sum;
  }
};

/// A district as a pack gives it, with the world's row numbers.
struct DistrictDef {
  WorldBox bounds;
  Range instances;
  uint32_t parent = no_index;
  float error_m = 0;
};

class Instances {
 public:
  /// The renderer has 22 bits for an instance's row.
  static constexpr uint32_t max_count = 1U << 22;

  explicit Instances(const Meshes& meshes) : meshes_(meshes) {}

  // A pack's rows. They are hidden until they are loaded.

  Range allocate(uint32_t count);
  Range allocate_districts(uint32_t count) { return districts.allocate(count); }
  void load_district(uint32_t district, const DistrictDef& def);
  /// Its district must have been loaded.
  void load(uint32_t id, const shared::Instance& instance);
  void free(Range instance_rows, Range district_rows);

  // Instances that the host adds. They fill districts of their own, in the order in which they come.

  uint32_t add(const shared::Instance& instance);
  void remove_added(uint32_t id);

  /// Sets the flags in `mask` to `flags`.
  void change_flags(uint32_t id, uint32_t mask, uint32_t flags);
  /// Unless this is where the bake saw it, the instance must also be flagged as unbaked.
  void move(uint32_t id, const Affine& world_from_mesh);

  /// Sets the flags instance_restyled and instance_thinned of the rows that have this material to `flags`.
  void restyle(Range rows, uint32_t material, uint32_t flags);
  /// A pack's instance as it was loaded. Call it before the first move().
  const shared::Instance& remember_baked(uint32_t id) { return baked_.try_emplace(id, instances[id]).first->second; }

  WorldBox bounds(const shared::Instance& instance) const { return bounds(instance, transform_of(instance)); }
  /// Adds what drawing the instance can take, `times` over.
  void count(const shared::Instance& instance, ClassLoads& loads, int times = 1) const;
  /// Whether baked sets that hold the instance may lack something that it used to hide.
  static bool leaves_hole(const shared::Instance& instance);

  uint32_t district_of(uint32_t id) const { return district_of_[id]; }
  /// One bit for each instance of the district.
  uint64_t members(uint32_t district) const { return states_[district].members; }
  uint64_t unbaked_members(uint32_t district) const { return states_[district].unbaked_members; }
  bool is_full_detail(uint32_t id) const { return states_[district_of(id)].baked_error_m == 0; }

  /// The districts with members that are candidates wherever the eye is, and what those members can take.
  const std::set<uint32_t>& unbaked_districts() const { return unbaked_districts_; }
  const ClassLoads& unbaked_loads() const { return unbaked_loads_; }
  const std::set<uint32_t>& added_districts() const { return added_districts_; }
  /// Grows when a district comes or goes.
  uint64_t districts_version() const { return districts_version_; }
  /// Grows with every change that a list of candidates from baked sets depends on.
  uint64_t version() const { return version_; }

  Table<shared::Instance> instances{max_count};
  Table<shared::District> districts;

 private:
  struct DistrictState {
    WorldBox bounds;
    uint64_t members = 0;
    uint64_t unbaked_members = 0;
    float baked_error_m = 0;
    WorldBox baked_bounds;
    // Instances in it or under it that are not as they were baked, and those of them that must have full detail.
    uint32_t changed_below = 0;
    uint32_t forced_below = 0;
  };

  WorldBox bounds(const shared::Instance& instance, const Affine& world_from_mesh) const;
  void set_bounds(uint32_t district, const WorldBox& bounds);
  void include(uint32_t district, WorldBox bounds);
  void count_unbaked(uint32_t id, int change);
  void count_changed(uint32_t id, int changed, int forced);

  const Meshes& meshes_;
  std::vector<uint32_t> district_of_;
  std::vector<DistrictState> states_;
  std::map<uint32_t, shared::Instance> baked_;
  std::set<uint32_t> added_districts_;
  std::set<uint32_t> added_districts_with_room_;
  std::set<uint32_t> unbaked_districts_;
  ClassLoads unbaked_loads_{};
  uint64_t districts_version_ = 0;
  uint64_t version_ = 0;
};

}  // namespace sightline::world
