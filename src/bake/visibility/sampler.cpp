#include "bake/visibility/sampler.hpp"

#include <algorithm>

namespace sightline::bake::visibility {
namespace {

constexpr float random_rays = 512;
/// Targets whose bounds are this close count as touching.
constexpr float touch_m = 0.1F;
/// Targets this close to a cell are suspects from the start.
constexpr float near_m = 2;

}  // namespace

Sampler::Sampler(const Setup& setup, std::span<const ViewCell> cells, const SamplerDef& def, Probe& probe,
                 Random& random)
    : setup_(setup), cells_(cells), def_(def), probe_(probe), random_(random), cell_states_(cells.size()) {
  map_cells();
  for (uint32_t cell = 0; cell < cells.size(); ++cell) explore(cell);
  settle();
}

std::vector<uint32_t> Sampler::targets(uint32_t cell) const {
  std::vector<uint32_t> targets;
  for (const uint32_t subject : cell_states_[cell].seen) targets.push_back(subjects_[subject].target);
  std::ranges::sort(targets);
  return targets;
}

std::vector<Ray> Sampler::lines(uint32_t cell) const {
  std::vector<Ray> lines;
  for (const uint32_t subject : cell_states_[cell].seen) lines.push_back(lines_[subjects_[subject].pairs[cell].line]);
  return lines;
}

void Sampler::map_cells() {
  GridBox box;
  for (const ViewCell& cell : cells_) {
    for (const ivec3& block : cell.blocks()) box.add(block);
  }
  block_grid_ = {box.min - 1, box.size() + 3};
  cell_of_block_.assign(block_grid_.volume(), no_index);
  for (uint32_t cell = 0; cell < cells_.size(); ++cell) {
    for (const ivec3& block : cells_[cell].blocks()) cell_of_block_[block_grid_.bit_of(block)] = cell;
  }
  for (uint32_t cell = 0; cell < cells_.size(); ++cell) {
    std::vector<uint32_t>& neighbors = cell_states_[cell].neighbors;
    for (const ivec3& block : cells_[cell].blocks()) {
      for_each_cube(GridBox{block, block}.grown(1), [&](const ivec3& beside) {
        const uint32_t other = cell_of_block_[block_grid_.bit_of(beside)];
        if (other != no_index && other != cell && std::ranges::count(neighbors, other) == 0) neighbors.push_back(other);
      });
    }
  }
}

uint32_t Sampler::subject_of(uint32_t target) {
  const auto [entry, is_new] = subject_of_target_.try_emplace(target, uint32_t(subjects_.size()));
  if (is_new) subjects_.push_back({target, std::vector<Pair>(cells_.size())});
  return entry->second;
}

void Sampler::explore(uint32_t cell) {
  for (int ray = int(std::ceil(random_rays * def_.effort)); ray > 0 && !given_up(cell); --ray) {
    const vec3 eye = ray % 2 == 0 ? cells_[cell].random_eye(random_) : cells_[cell].outer_eye(random_);
    look(cell, {eye, random_.direction()});
  }
  for (const uint32_t target : probe_.targets_overlapping(cells_[cell].bounds().grown(near_m))) {
    suspect({cell, subject_of(target)}, no_index);
  }
}

void Sampler::settle() {
  const auto take = [](std::deque<PairId>& queue) {
    const PairId id = queue.front();
    queue.pop_front();
    return id;
  };
  while (true) {
    while (!newly_seen_.empty()) spread(take(newly_seen_));
    const auto queue = std::ranges::find_if(suspects_, [](const auto& suspects) { return !suspects.empty(); });
    if (queue == suspects_.end()) return;
    examine(take(*queue), queue - suspects_.begin());
  }
}

void Sampler::spread(PairId id) {
  if (given_up(id.cell)) return;
  if (!subjects_[id.subject].touching) {
    std::vector<uint32_t> touching =
        probe_.targets_overlapping(setup_.targets[subjects_[id.subject].target].bounds.grown(touch_m));
    for (uint32_t& target : touching) target = subject_of(target);
    subjects_[id.subject].touching = std::move(touching);
  }
  const uint32_t line = pair(id).line;
  for (const uint32_t neighbor : cell_states_[id.cell].neighbors) suspect({neighbor, id.subject}, line);
  for (const uint32_t subject : *subjects_[id.subject].touching) suspect({id.cell, subject}, line);
}

void Sampler::suspect(PairId id, uint32_t line) {
  Pair& known = pair(id);
  if (known.status != Status::unknown) return;
  known = {line, Status::suspected};
  suspects_[0].push_back(id);
}

void Sampler::examine(PairId id, size_t round) {
  if (pair(id).status == Status::seen || given_up(id.cell)) return;
  guides_.clear();
  for (const uint32_t neighbor : cell_states_[id.cell].neighbors) {
    if (const Pair& other = pair({neighbor, id.subject}); other.status == Status::seen) guides_.push_back(other.line);
  }
  for (int attempt = 0, rays = rays_for(id, round); attempt < rays; ++attempt) {
    aim(id, attempt);
    if (pair(id).status == Status::seen) return;
  }
  if (round + 1 < round_count) {
    suspects_[round + 1].push_back(id);
  } else {
    pair(id).status = Status::cleared;
  }
}

int Sampler::rays_for(PairId id, size_t round) const {
  if (round + 1 < round_count) return 1 + int(round);
  const Box& bounds = setup_.targets[subjects_[id.subject].target].bounds;
  const float radians = length(bounds.size()) / (gap_between(bounds, cells_[id.cell].bounds()) + 1);
  return int(def_.effort * std::min(64 * radians, 64.F));
}

void Sampler::aim(PairId id, int attempt) {
  const ViewCell& cell = cells_[id.cell];
  if (!guides_.empty() && attempt % 2 == 0) {
    const Ray guide = lines_[guides_[random_.below(guides_.size())]];
    const vec3 beside = guide.at(dot(cell.bounds().center() - guide.origin, guide.direction));
    look_at(id.cell, cell.eye_near(beside + 0.5F * random_.offset(), random_), guide.at(guide.length_m));
    return;
  }
  const vec3 eye = cell.outer_eye(random_);
  if (const auto point = setup_.targets.aim(subjects_[id.subject].target, eye, random_)) look_at(id.cell, eye, *point);
}

void Sampler::look_at(uint32_t cell, const vec3& eye, const vec3& point) {
  if (const float distance_m = distance(eye, point); distance_m > 0) look(cell, {eye, (point - eye) / distance_m});
}

void Sampler::look(uint32_t cell, const Ray& ray) {
  sorted_hits_.clear();
  for (const Hit& hit : probe_.trace(ray).hits) {
    sorted_hits_.emplace_back(setup_.targets.of_piece(hit.piece), hit.distance_m);
  }
  if (sorted_hits_.size() > 1) std::ranges::sort(sorted_hits_);

  for (const auto& [target, distance_m] : sorted_hits_) {
    const uint32_t subject = subject_of(target);
    if (pair({cell, subject}).status == Status::seen) continue;
    const Ray line{ray.origin, ray.direction, distance_m};
    lines_.push_back(line);
    credit({cell, subject});
    // An eye further along the line sees the target too.
    walk_cubes(line, setup_.block_size_m, block_grid_, [&](uint32_t block) {
      const uint32_t other = cell_of_block_[block];
      if (other == no_index || pair({other, subject}).status == Status::seen) return;
      if (const auto [enter_m, leave_m] = cells_[other].clip(line); enter_m <= leave_m) credit({other, subject});
    });
  }
}

void Sampler::credit(PairId id) {
  pair(id) = {uint32_t(lines_.size() - 1), Status::seen};
  cell_states_[id.cell].seen.push_back(id.subject);
  newly_seen_.push_back(id);
}

}  // namespace sightline::bake::visibility
