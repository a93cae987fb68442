// Finds the targets that each cell of a tile sees.
//
// Random rays find the large things. All else follows from the fact that visibility is continuous: what a cell sees,
// its neighbours probably see, and the cell probably sees what touches it. Rays are aimed at those suspects until none
// is left. A ray that finds something hard to find has usually passed through an opening, so more are sent after it.
// See Bittner et al., Adaptive Global Visibility Sampling, and Wonka et al., Guided Visibility Sampling.
#pragma once

#include <deque>

#include "bake/visibility/sightings.hpp"

namespace sightline::bake::visibility {

struct SamplerDef {
  float effort = 1;
  /// A cell that sees more targets than this is given up.
  uint32_t max_targets = no_index;
};

class Sampler {
 public:
  /// Does all the sampling.
  Sampler(const Setup& setup, std::span<const ViewCell> cells, const SamplerDef& def, Probe& probe, Random& random);

  const Sightings& sightings() const { return sightings_; }
  bool given_up(uint32_t cell) const { return sightings_.seen(cell).size() > def_.max_targets; }

 private:
  /// A line of sight that found something, and around which more is likely to be found.
  struct Lead {
    uint32_t cell = 0;
    Ray line;
    /// Where along it the line is thought to pass through an opening; 0 if that is not known.
    float opening_m = 0;
  };
  /// Most suspects fall to the first ray, so each gets a few before any gets many.
  enum Round : uint8_t { first_ray, second_ray, remaining_rays, round_count };

  int scaled(float rays) const { return int(std::ceil(rays * def_.effort)); }

  size_t explore(int rays_per_cell);
  void settle();
  void spread(PairId id);
  void suspect(PairId id, uint32_t line);

  void examine(PairId id, Round round);
  int remaining_rays_for(PairId id, int cleared_neighbors) const;
  void aim_anywhere(PairId id);
  void aim_beside(PairId id, const Ray& guide, bool guide_saw_it, bool at_its_end);
  void aim_through(PairId id, const vec3& opening);

  void follow(const Lead& lead);
  void extend(const Lead& lead);

  /// These return how far the line of sight reaches.
  float look_at(uint32_t cell, const vec3& eye, const vec3& point, bool point_is_opening = false);
  float look(uint32_t cell, const Ray& ray, float opening_m = 0);

  const Setup& setup_;
  std::span<const ViewCell> cells_;
  SamplerDef def_;
  Probe& probe_;
  Random& random_;

  Sightings sightings_;
  std::array<std::deque<PairId>, round_count> suspects_;
  std::deque<Lead> leads_;
  /// Whether the easy finds are over, so that any other is a lead.
  bool finds_are_leads_ = false;
  std::vector<uint32_t> guides_;
};

}  // namespace sightline::bake::visibility
