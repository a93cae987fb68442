#include "bake/visibility/targets.hpp"

#include <algorithm>
#include <numeric>

namespace sightline::bake::visibility {
namespace {

std::array<vec3, 3> corners_of(const Geometry& geometry, size_t triangle) {
  const uint32_t* indices = &geometry.indices[triangle * 3];
  return {geometry.positions[indices[0]], geometry.positions[indices[1]], geometry.positions[indices[2]]};
}

std::vector<float> sum_areas(const Geometry& geometry) {
  std::vector<float> sums(geometry.triangle_count());
  double sum = 0;
  for (size_t triangle = 0; triangle < sums.size(); ++triangle) {
    const auto [a, b, c] = corners_of(geometry, triangle);
    sum += length(cross(b - a, c - a));
    sums[triangle] = float(sum);
  }
  return sums;
}

/// What is barely visible shows a corner or an edge first. The weights stay a little inside, so that rays hit.
vec3 weights_near_edges(Random& random) {
  const vec3 weights = max(random.fractions() - 0.4F, 0.002F);
  return weights / (weights.x + weights.y + weights.z);
}

}  // namespace

Targets::Targets(const Level& level, const Surfaces& surfaces, const dvec3& origin_world)
    : target_of_piece_(surfaces.size(), no_index) {
  group_pieces(level, surfaces, origin_world);
  shapes_.reserve(pieces_.size());
  for (const uint32_t piece : pieces_) {
    const Surface& surface = surfaces[piece];
    std::vector<float>& areas = summed_areas_[surface.geometry];
    if (areas.empty()) areas = sum_areas(*surface.geometry);
    const Affine& placed = surface.world_from_mesh;
    shapes_.push_back({surface.geometry, &areas, placed.linear, mat3(inverse(dmat3(placed.linear))),
                       vec3(placed.translation - origin_world), surface.double_sided});
  }
  std::vector<uint32_t> all(size());
  std::iota(all.begin(), all.end(), 0);
  if (!all.empty()) build_tree(all);
}

void Targets::group_pieces(const Level& level, const Surfaces& surfaces, const dvec3& origin_world) {
  std::unordered_map<uint32_t, uint64_t> group_keys;
  for (uint32_t piece = 0; piece < surfaces.size(); ++piece) {
    const Surface& surface = surfaces[piece];
    if (surface.geometry == nullptr) continue;
    pieces_.push_back(piece);
    if (surface.lod_group != no_index) group_keys[surface.lod_group] += surface.hash.low;
  }
  const auto key_of = [&](uint32_t piece) {
    const Surface& surface = surfaces[piece];
    return surface.lod_group == no_index ? surface.hash.low : group_keys[surface.lod_group];
  };
  std::ranges::sort(pieces_, {}, [&](uint32_t piece) { return std::pair(key_of(piece), surfaces[piece].hash.low); });

  for (uint32_t index = 0; index < pieces_.size(); ++index) {
    const uint32_t piece = pieces_[index];
    if (targets_.empty() || targets_.back().key != key_of(piece)) {
      targets_.push_back({.key = key_of(piece), .first_piece = index});
    }
    const WorldBox& bounds = level.pieces[piece].bounds;
    targets_.back().bounds.add({vec3(bounds.min - origin_world), vec3(bounds.max - origin_world)});
    ++targets_.back().piece_count;
    target_of_piece_[piece] = size() - 1;
  }
}

void Targets::build_tree(std::span<uint32_t> targets) {
  const size_t node = tree_.size();
  if (targets.size() == 1) {
    tree_.push_back({.bounds = targets_[targets[0]].bounds, .target = targets[0]});
    return;
  }
  Box bounds;
  Box centers;
  for (const uint32_t target : targets) {
    bounds.add(targets_[target].bounds);
    centers.add(targets_[target].bounds.center());
  }
  tree_.push_back({.bounds = bounds});
  const vec3 spread = centers.size();
  const int axis = spread.x > std::max(spread.y, spread.z) ? 0 : spread.y > spread.z ? 1 : 2;
  const size_t half = targets.size() / 2;
  std::ranges::nth_element(targets, targets.begin() + std::ptrdiff_t(half), {},
                           [&](uint32_t target) { return targets_[target].bounds.center()[axis]; });
  build_tree(targets.first(half));
  tree_[node].second_child = uint32_t(tree_.size());
  build_tree(targets.subspan(half));
}

std::optional<uint32_t> Targets::find(uint64_t key) const {
  const auto found = std::ranges::lower_bound(targets_, key, {}, &Target::key);
  if (found == targets_.end() || found->key != key) return std::nullopt;
  return uint32_t(found - targets_.begin());
}

std::vector<uint32_t> Targets::overlapping(const Box& box) const {
  std::vector<uint32_t> found;
  if (!tree_.empty()) collect(0, box, found);
  std::ranges::sort(found);
  return found;
}

void Targets::collect(uint32_t node, const Box& box, std::vector<uint32_t>& found) const {
  if (!tree_[node].bounds.overlaps(box)) return;
  if (tree_[node].target != no_index) {
    found.push_back(tree_[node].target);
  } else {
    collect(node + 1, box, found);
    collect(tree_[node].second_child, box, found);
  }
}

std::optional<vec3> Targets::aim(uint32_t target, const vec3& eye, Random& random) const {
  const Shape& shape = shapes_[targets_[target].first_piece + random.below(targets_[target].piece_count)];
  const std::vector<float>& areas = *shape.summed_areas;
  const vec3 eye_mesh = shape.inverse * (eye - shape.translation);
  for (size_t tries = std::min<size_t>(areas.size() / 2 + 1, 6); tries > 0; --tries) {
    const auto picked = std::lower_bound(areas.begin(), areas.end() - 1, random.fraction() * areas.back());
    const auto [a, b, c] = corners_of(*shape.geometry, picked - areas.begin());
    if (shape.double_sided || dot(cross(b - a, c - a), eye_mesh - a) > 0) {
      return shape.linear * (mat3(a, b, c) * weights_near_edges(random)) + shape.translation;
    }
  }
  return std::nullopt;
}

}  // namespace sightline::bake::visibility
