// The lists that GPU culling starts from. Baked visibility does nothing but make one of them short.
#pragma once

#include "world/open_pack.hpp"

namespace sightline::world {

/// Candidates in the order of their districts. That order is the same with and without a baked set, so surfaces
/// that tie in depth come out the same too.
struct CandidateList {
  std::vector<shared::Candidate> rows;
  uint64_t version = 0;  ///< No two builds have the same.
  uint32_t instance_count = 0;
  ClassLoads pack_loads{};  ///< Of what it takes from packs.
  ClassLoads loads{};       ///< With the unbaked instances, which change without the rows changing.
};

class CandidateBuilder {
 public:
  /// With `use_sets`, a pack that has a baked set gives only that set, its proxies and its unbaked instances.
  void build(const Instances& instances, std::span<OpenPack* const> packs, bool use_sets, CandidateList& list);

 private:
  void add(uint32_t district, uint64_t members);
  void add_set(const Instances& instances, const OpenPack& pack, ClassLoads& loads);
  void add_ancestors(const Instances& instances, ClassLoads& loads);

  std::vector<uint64_t> members_;  ///< By district, and all zero between builds.
  std::vector<uint32_t> districts_;
  uint64_t builds_ = 0;
};

}  // namespace sightline::world
