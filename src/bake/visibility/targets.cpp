#include "bake/visibility/targets.hpp"

#include <algorithm>
#include <utility>

namespace sightline::bake::visibility {
namespace {

std::array<vec3, 3> corners_of(const Geometry& geometry, size_t triangle) {
  const uint32_t* indices = &geometry.indices[triangle * 3];
  return {geometry.positions[indices[0]], geometry.positions[indices[1]], geometry.positions[indices[2]]};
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
    const Facets& facets = facets_.try_emplace(surface.geometry, *surface.geometry).first->second;
    const Affine& placed = surface.world_from_mesh;
    shapes_.push_back({&facets, placed.linear, mat3(inverse(dmat3(placed.linear))),
                       vec3(placed.translation - origin_world), surface.double_sided});
  }
  std::vector<Box> boxes;
  for (const Target& target : targets_) {
    boxes.push_back(target.bounds);
    bounds_.add(target.bounds);
  }
  if (!boxes.empty()) tree_.emplace(boxes);
}

Targets::Facets::Facets(const Geometry& geometry) {
  std::vector<double> summed_areas;
  for (size_t triangle = 0; triangle < geometry.triangle_count(); ++triangle) {
    const auto [a, b, c] = corners_of(geometry, triangle);
    summed_areas.push_back((triangle > 0 ? summed_areas.back() : 0) + length(cross(b - a, c - a)));
  }
  size_t last = no_index;
  for (size_t pick = 0; pick < picks.size(); ++pick) {
    const double area = (double(pick) + 0.5) / double(picks.size()) * summed_areas.back();
    const size_t triangle = std::lower_bound(summed_areas.begin(), summed_areas.end() - 1, area) - summed_areas.begin();
    if (std::exchange(last, triangle) != triangle) {
      const auto [a, b, c] = corners_of(geometry, triangle);
      facets.push_back({a, cross(b - a, c - a), {b - a, c - a}});
    }
    picks[pick] = uint8_t(facets.size() - 1);
  }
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
    targets_.back().triangles += uint32_t(level.meshes[level.pieces[piece].mesh].geometry.triangle_count());
    target_of_piece_[piece] = size() - 1;
  }
}

std::optional<uint32_t> Targets::find(uint64_t key) const {
  const auto found = std::ranges::lower_bound(targets_, key, {}, &Target::key);
  if (found == targets_.end() || found->key != key) return std::nullopt;
  return uint32_t(found - targets_.begin());
}

std::vector<uint32_t> Targets::overlapping(const Box& box) const {
  std::vector<uint32_t> found;
  if (tree_) {
    tree_->search([&](const Box& node) { return node.overlaps(box); }, [&](uint32_t id) { found.push_back(id); });
  }
  std::ranges::sort(found);
  return found;
}

std::optional<vec3> Targets::aim(uint32_t target, const vec3& eye, Random& random) const {
  const Shape& shape = shapes_[targets_[target].first_piece + random.below(targets_[target].piece_count)];
  const auto times = [](const mat3& m, const vec3& v) { return m[0] * v.x + m[1] * v.y + m[2] * v.z; };
  const vec3 eye_mesh = times(shape.inverse, eye - shape.translation);
  uint64_t picks = random.bits();
  for (size_t tries = std::min<size_t>(shape.facets->facets.size() / 2 + 1, 8); tries > 0; --tries, picks >>= 8) {
    const Facet& facet = shape.facets->facets[shape.facets->picks[picks & 0xff]];
    if (shape.double_sided || dot(facet.normal, eye_mesh - facet.corner) > 0) {
      const vec3 weights = weights_near_edges(random);
      const vec3 point = facet.corner + weights.x * facet.edges[0] + weights.y * facet.edges[1];
      return times(shape.linear, point) + shape.translation;
    }
  }
  return std::nullopt;
}

}  // namespace sightline::bake::visibility
