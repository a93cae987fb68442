#include "world/candidates.hpp"

#include <bit>
#include <utility>

namespace sightline::world {

void CandidateBuilder::build(const Instances& instances, std::span<OpenPack* const> packs, bool use_sets,
                             CandidateList& list) {
  members_.resize(instances.districts.size());
  districts_.clear();
  list.pack_loads = {};

  for (const OpenPack* pack : packs) {
    if (use_sets && pack->has_set()) add_set(instances, *pack, list.pack_loads);
  }
  add_ancestors(instances, list.pack_loads);
  for (const uint32_t district : use_sets ? instances.unbaked_districts() : instances.added_districts()) {
    add(district, use_sets ? instances.unbaked_members(district) : instances.members(district));
  }
  for (const OpenPack* pack : packs) {
    if (!pack->shown || (use_sets && pack->has_set())) continue;
    for (uint32_t i = pack->districts.first; i < pack->districts.end(); ++i) add(i, instances.members(i));
    list.pack_loads.add(pack->loads);
  }

  std::ranges::sort(districts_);
  list.rows.clear();
  list.version = ++builds_;
  list.instance_count = 0;
  for (const uint32_t district : districts_) {
    const uint64_t members = std::exchange(members_[district], 0);
    list.rows.push_back({{uint32_t(members), uint32_t(members >> 32)}, district, list.instance_count});
    list.instance_count += std::popcount(members);
  }
}

void CandidateBuilder::add(uint32_t district, uint64_t members) {
  if (members != 0 && members_[district] == 0) districts_.push_back(district);
  members_[district] |= members;
}

void CandidateBuilder::add_set(const Instances& instances, const OpenPack& pack, ClassLoads& loads) {
  for (const uint32_t piece : pack.cells->pieces()) {
    const uint32_t id = pack.instances.first + piece;
    const uint32_t district = instances.district_of(id);
    add(district, uint64_t{1} << (id - instances.districts[district].first_instance));
    instances.count(instances.instances[id], loads);
  }
}

// A proxy is a candidate when anything that it stands in for is.
void CandidateBuilder::add_ancestors(const Instances& instances, ClassLoads& loads) {
  const size_t count = districts_.size();
  for (size_t i = 0; i < count; ++i) {
    for (uint32_t above = instances.districts[districts_[i]].parent; above != no_index;
         above = instances.districts[above].parent) {
      const uint64_t members = instances.members(above);
      if (members != 0 && members_[above] == members) break;
      add(above, members);
      const Range rows{instances.districts[above].first_instance, uint32_t(std::popcount(members))};
      for (const shared::Instance& instance : instances.instances[rows]) instances.count(instance, loads);
    }
  }
}

}  // namespace sightline::world
