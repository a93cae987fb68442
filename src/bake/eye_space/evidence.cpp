#include "bake/eye_space/evidence.hpp"

namespace sightline::bake {
namespace {

/// A raised floor with this much wide ground is taken to be reached somehow: by a lift, a jump pad or a teleporter.
constexpr float arena_m2 = 100;

bool exceeds(uint32_t part, double share, uint32_t whole) { return part > share * whole; }

bool is_broad(const Evidence& region) { return exceeds(region.wide, 0.25, region.floors); }

bool is_roof(const Evidence& region) {
  return exceeds(region.over_room, 0.5, region.floors) && !exceeds(region.covered, 0.25, region.floors);
}

bool is_room(const Evidence& region) {
  return region.wide > 0 && exceeds(region.covered, 0.9, region.floors) &&
         exceeds(region.wall_fronts, 0.75, region.edges);
}

}  // namespace

Evidence& Evidence::operator+=(const Evidence& other) {
  for (const auto count :
       {&Evidence::floors, &Evidence::roomy, &Evidence::wide, &Evidence::even, &Evidence::raised, &Evidence::covered,
        &Evidence::indoors, &Evidence::buried, &Evidence::over_room, &Evidence::edges, &Evidence::wall_fronts,
        &Evidence::wall_backs, &Evidence::two_sided_backs}) {
    this->*count += other.*count;
  }
  return *this;
}

bool Judge::inside_solid(const Evidence& region) const {
  const bool buried = exceeds(region.buried, 0.75, region.floors);
  // A one-sided partition shows as many fronts as backs.
  if (exceeds(region.wall_backs, 0.25, region.edges) &&
      (buried || exceeds(region.wall_backs, 1.25, region.wall_fronts))) {
    // Each of these speaks for a solid, and one against is not enough. An arena may be ringed by walls that face out,
    // and two-sided walls look the same from within, so that a hall may have been built from a box.
    const bool covered = exceeds(region.covered, 0.5, region.floors);
    const bool small = area_m2(region.wide) < arena_m2;
    const bool one_sided = !exceeds(region.two_sided_backs, 0.9, region.wall_backs);
    return int(covered) + int(small) + int(one_sided) >= 2;
  }
  // A room under a one-sided upper floor seems buried too, but its walls face in.
  return buried && !has_navmesh_ && !is_room(region);
}

bool Judge::is_start(const Evidence& region, uint32_t widest) const {
  if (has_navmesh_ || exceeds(region.indoors, 0.5, region.floors) || is_room(region)) return true;
  if (is_roof(region)) return false;
  if (!exceeds(region.raised, 0.5, region.floors)) return region.roomy > 0;
  // Where tree crowns touch they make large floors too, but not even ones.
  const float least_m2 = exceeds(region.even, 0.75, region.wide) ? arena_m2 : 20 * arena_m2;
  return is_broad(region) && (area_m2(region.wide) >= least_m2 || exceeds(region.wide, 0.25, widest));
}

bool Judge::is_landing(const Evidence& region) const {
  return region.roomy > 0 && (area_m2(region.floors) < arena_m2 || is_broad(region));
}

}  // namespace sightline::bake
