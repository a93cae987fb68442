#include "bake/visibility/sampler.hpp"

#include <algorithm>

namespace sightline::bake::visibility {
namespace {

// Numbers of rays, at an effort of 1.
constexpr float exploring_rays_per_cell = 128;
/// However few cells a tile has, it has as many directions to look in.
constexpr float exploring_rays_per_tile = 32'768;
constexpr float rays_per_lead = 64;
/// For a suspect that is a radian wide or more.
constexpr float rays_per_suspect = 64;
/// A suspect that no neighbour sees gets this many times more: if they all miss it, no hedge can list it.
constexpr float unguided_factor = 2;

/// Exploring goes on while more than this share of its random rays find something.
constexpr float tolerated_finds = 25e-6F;
constexpr int max_explorations = 8;

/// Targets this close to a cell are suspects from the start.
constexpr float near_m = 2;
/// How far a ray may stray from the point that it is sent through.
constexpr float opening_radius_m = 0.2F;

template <class Item>
Item take(std::deque<Item>& queue) {
  const Item item = queue.front();
  queue.pop_front();
  return item;
}

/// An offset of up to `radius_m` that is as likely to be ten times smaller. Openings come in all sizes.
vec3 stray(float radius_m, Random& random) {
  const float share = random.fraction();
  return random.offset() * (radius_m * share * share);
}

float distance_along(const Ray& line, const vec3& point) { return dot(point - line.origin, line.direction); }

}  // namespace

Sampler::Sampler(const Setup& setup, std::span<const ViewCell> cells, const SamplerDef& def, Probe& probe,
                 Random& random)
    : setup_(setup), cells_(cells), def_(def), probe_(probe), random_(random), sightings_(setup, cells) {
  if (cells.empty()) return;
  explore(scaled(exploring_rays_per_cell));
  for (uint32_t cell = 0; cell < cells.size(); ++cell) {
    for (const uint32_t target : probe.targets_overlapping(cells[cell].bounds().grown(near_m))) {
      suspect({cell, sightings_.subject_of(target)}, no_index);
    }
  }
  settle();

  const int rays = scaled(std::max(exploring_rays_per_cell, exploring_rays_per_tile / float(cells.size())));
  for (int round = 0; round < std::min(scaled(float{max_explorations}), max_explorations); ++round) {
    finds_are_leads_ = true;
    const size_t finds = explore(rays);
    settle();
    if (float(finds) <= tolerated_finds * float(rays) / 2 * float(cells.size()) / def_.effort) break;
  }
}

/// Half of the rays go anywhere, and half graze the edges of what is seen, which is where slits are. Returns how many
/// of the first half have found something, which measures how much of the view is still missing.
size_t Sampler::explore(int rays_per_cell) {
  size_t finds = 0;
  for (uint32_t cell = 0; cell < cells_.size(); ++cell) {
    for (int ray = 0; ray < rays_per_cell && !given_up(cell); ++ray) {
      const vec3 eye = cells_[cell].outer_eye(random_);
      const std::span seen = sightings_.seen(cell);
      const auto edge = ray % 2 == 1 && finds_are_leads_ && !seen.empty()
                            ? setup_.targets.aim(sightings_.target_of(seen[random_.below(seen.size())]), eye, random_)
                            : std::nullopt;
      if (edge) {
        look_at(cell, eye, *edge + stray(opening_radius_m, random_), true);
      } else {
        look(cell, {eye, random_.direction()});
        if (sightings_.seen(cell).size() > seen.size()) ++finds;
      }
    }
  }
  return finds;
}

void Sampler::settle() {
  while (true) {
    while (const std::optional<PairId> id = sightings_.take_newly_seen()) spread(*id);
    if (!suspects_[first_ray].empty()) {
      examine(take(suspects_[first_ray]), first_ray);
    } else if (!suspects_[second_ray].empty()) {
      examine(take(suspects_[second_ray]), second_ray);
    } else if (!leads_.empty()) {
      follow(take(leads_));
    } else if (!suspects_[remaining_rays].empty()) {
      examine(take(suspects_[remaining_rays]), remaining_rays);
    } else {
      return;
    }
  }
}

void Sampler::spread(PairId id) {
  if (given_up(id.cell)) return;
  const uint32_t line = sightings_[id].line;
  for (const uint32_t neighbor : sightings_.neighbors(id.cell)) {
    Pair& pair = sightings_[{neighbor, id.subject}];
    if (pair.status == Pair::cleared) pair.status = Pair::unknown;
    suspect({neighbor, id.subject}, line);
  }
  for (const uint32_t subject : sightings_.touching(id.subject, probe_)) suspect({id.cell, subject}, line);
}

void Sampler::suspect(PairId id, uint32_t line) {
  if (sightings_[id].status != Pair::unknown) return;
  sightings_[id] = {line, Pair::suspected};
  suspects_[first_ray].push_back(id);
}

void Sampler::examine(PairId id, Round round) {
  if (sightings_[id].status == Pair::seen || given_up(id.cell)) return;
  finds_are_leads_ = round != first_ray;
  guides_.clear();
  int cleared_neighbors = 0;
  for (const uint32_t neighbor : sightings_.neighbors(id.cell)) {
    const Pair& pair = sightings_[{neighbor, id.subject}];
    if (pair.status == Pair::seen) guides_.push_back(pair.line);
    if (pair.status == Pair::cleared) ++cleared_neighbors;
  }

  const int rays = round == remaining_rays ? remaining_rays_for(id, cleared_neighbors) : 1;
  for (int ray = 0; ray < rays; ++ray) {
    const bool even = (ray + round) % 2 == 0;
    if (!guides_.empty()) {
      aim_beside(id, Ray(sightings_.line(guides_[random_.below(guides_.size())])), true, even);
    } else if (even && sightings_[id].line != no_index) {
      aim_beside(id, Ray(sightings_.line(sightings_[id].line)), false, false);
    } else {
      aim_anywhere(id);
    }
    if (sightings_[id].status == Pair::seen) return;
  }
  if (round == remaining_rays) {
    sightings_[id].status = guides_.empty() ? Pair::cleared : Pair::cleared_guided;
  } else {
    suspects_[round + 1].push_back(id);
  }
}

/// A large suspect gets more, as it would be worse to miss. One that the cells around have looked for in vain gets
/// fewer.
int Sampler::remaining_rays_for(PairId id, int cleared_neighbors) const {
  const Box& bounds = setup_.targets[sightings_.target_of(id.subject)].bounds;
  const float radians = length(bounds.size()) / (gap_between(bounds, cells_[id.cell].bounds()) + 1);
  const float doubt = guides_.empty() ? unguided_factor / (1 + 0.2F * float(cleared_neighbors)) : 1;
  return int(std::lround(def_.effort * rays_per_suspect * std::min(radians, 1.F) * doubt));
}

void Sampler::aim_anywhere(PairId id) {
  const vec3 eye = cells_[id.cell].outer_eye(random_);
  if (const auto point = setup_.targets.aim(sightings_.target_of(id.subject), eye, random_)) {
    look_at(id.cell, eye, *point);
  }
}

/// Stays close to a line that ends on the suspect, or on something that touches it.
void Sampler::aim_beside(PairId id, const Ray& guide, bool guide_saw_it, bool at_its_end) {
  const ViewCell& cell = cells_[id.cell];
  const vec3 beside = guide.at(distance_along(guide, cell.bounds().center()));
  const vec3 eye = cell.eye_near(beside + stray(setup_.block_size_m * (guide_saw_it ? 0.5F : 1), random_), random_);
  vec3 point = guide.at(guide.length_m);
  if (!at_its_end) {
    const uint32_t target = sightings_.target_of(id.subject);
    const std::optional<vec3> anywhere = setup_.targets.aim(target, eye, random_);
    if (!anywhere) return;
    const Box& bounds = setup_.targets[target].bounds;
    point = mix(clamp(point, bounds.min, bounds.max), *anywhere, random_.fraction());
  }
  const float share = look_at(id.cell, eye, point) / distance(eye, point);
  // What stopped this ray did not stop the guide, so the guide passes an opening about there.
  if (share < 1 && finds_are_leads_ && sightings_[id].status != Pair::seen) {
    aim_through(id, guide.at(distance_along(guide, mix(eye, point, share))));
  }
}

void Sampler::aim_through(PairId id, const vec3& opening) {
  const ViewCell& cell = cells_[id.cell];
  for (int tries = 0; tries < 2; ++tries) {
    const vec3 gap = opening + stray(opening_radius_m, random_);
    const std::optional<vec3> point = setup_.targets.aim(sightings_.target_of(id.subject), gap, random_);
    if (!point || *point == gap) break;
    if (const std::optional<vec3> eye = cell.crossing({gap, normalize(gap - *point)})) {
      look_at(id.cell, cell.eye_near(*eye, random_), gap, true);
      return;
    }
  }
  if (random_.below(2) == 0) look_at(id.cell, cell.outer_eye(random_), opening, true);
}

/// Swings the line about its opening. Each ray that is stopped short tells better where that is.
void Sampler::follow(const Lead& lead) {
  if (given_up(lead.cell)) return;
  finds_are_leads_ = true;
  extend(lead);
  const Ray& line = lead.line;
  const std::span neighbors = sightings_.neighbors(lead.cell);
  float opening_m = lead.opening_m > 0 ? lead.opening_m : line.length_m * random_.fraction();
  for (int ray = scaled(rays_per_lead); ray > 0; --ray) {
    const uint32_t cell = ray % 2 == 0 || neighbors.empty() ? lead.cell : neighbors[random_.below(neighbors.size())];
    const float step_m = setup_.block_size_m * random_.fraction();
    const vec3 eye = cells_[cell].eye_near(line.origin + step_m * random_.offset(), random_);
    const vec3 opening = line.at(opening_m) + stray(opening_radius_m, random_);
    const float share = look_at(cell, eye, opening, true) / distance(eye, opening);
    const float stopped_m = distance_along(line, mix(eye, opening, share));
    if (stopped_m > 0 && stopped_m < 0.9F * line.length_m) opening_m = stopped_m;
  }
}

/// Looks back along the line from the last cell on it, and then forwards again from the last cell that way. That
/// reaches cells which are not neighbours, such as those on a ledge behind.
void Sampler::extend(const Lead& lead) {
  Ray line = lead.line;
  for (int turn = 0; turn < 2; ++turn) {
    uint32_t last_cell = no_index;
    vec3 last_eye(0);
    sightings_.for_each_cell_along(line, [&](uint32_t cell) {
      if (const std::optional<vec3> eye = cells_[cell].crossing(line); eye && cells_[cell].contains(*eye)) {
        last_cell = cell;
        last_eye = *eye;
      }
    });
    if (last_cell == no_index) return;
    line = {last_eye, -line.direction};
    line.length_m = look(last_cell, line, lead.opening_m > 0 ? distance_along(line, lead.line.at(lead.opening_m)) : 0);
  }
}

float Sampler::look_at(uint32_t cell, const vec3& eye, const vec3& point, bool point_is_opening) {
  const float distance_m = distance(eye, point);
  if (!std::isfinite(distance_m) || distance_m <= 1e-6F) return 0;
  return look(cell, {eye, (point - eye) / distance_m}, point_is_opening ? distance_m : 0);
}

float Sampler::look(uint32_t cell, const Ray& ray, float opening_m) {
  const Sight& sight = probe_.trace(ray);
  const std::optional<Ray> find = sightings_.record(cell, ray, sight.hits);
  if (find && finds_are_leads_) leads_.push_back({cell, *find, opening_m < find->length_m ? opening_m : 0});
  return sight.distance_m;
}

}  // namespace sightline::bake::visibility
