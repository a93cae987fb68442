// Thinning follows Cook et al., Stochastic Simplification of Aggregate Detail, but merges neighbours instead of
// drawing lots, which bounds how far anything moves.
#include "bake/geometry/loose_parts.hpp"

#include <algorithm>

#include "bake/geometry/box_tree.hpp"
#include "bake/geometry/disjoint_sets.hpp"

namespace sightline::bake::lod {
namespace {

/// Fewer parts are no crowd: each is missed, and a few cards are needed to show something from every side.
constexpr size_t least_crowd = 6;
/// How many parts along the Morton curve are searched for a partner.
constexpr size_t partner_window = 12;
/// In tolerances: a solid part up to this size has no shape that can be made out.
constexpr float shapeless_size = 3;
/// The share of the area that may vanish as specks in one step.
constexpr float speck_share = 0.02F;
/// The surface of a part that stands alone may move by this share of its girth.
constexpr float girth_share = 0.3F;

struct Part {
  std::vector<uint32_t> faces;
  std::vector<uint32_t> points;
  Box bounds;
  float area = 0;
  float drift = 0;
  float largest_area = -1;
  uint32_t look = 0;  ///< Of the largest face, as is the normal.
  vec3 normal{0};
  bool locked = false;
  bool on_outline = false;
  bool card = false;  ///< Two-sided, with an open border.
  bool host = true;   ///< Its faces may stand in for smaller parts.
  bool gone = false;

  float size() const { return length(bounds.size()); }
};

DisjointSets connect_points(const Surface& surface) {
  DisjointSets sets(surface.points.size());
  for (const Face& face : surface.faces) {
    if (face.removed()) continue;
    sets.join(face.points.x, face.points.y);
    sets.join(face.points.x, face.points.z);
  }
  return sets;
}

std::vector<Part> find_parts(const Surface& surface) {
  DisjointSets sets = connect_points(surface);
  std::vector<Part> parts;
  std::vector<uint32_t> part_of(surface.points.size(), no_index);
  std::vector<uint8_t> listed(surface.points.size());
  for (uint32_t id = 0; id < surface.faces.size(); ++id) {
    const Face& face = surface.faces[id];
    if (face.removed()) continue;
    uint32_t& slot = part_of[sets.find(face.points.x)];
    if (slot == no_index) {
      slot = uint32_t(parts.size());
      parts.emplace_back();
    }
    Part& part = parts[slot];
    const Shape shape = surface.shape(id);
    part.faces.push_back(id);
    part.area += shape.area;
    if (face.displaced) part.drift = std::max(part.drift, face.drift);
    if (shape.area > part.largest_area) {
      part.largest_area = shape.area;
      part.look = face.look;
      part.normal = shape.normal;
    }
    for (int corner = 0; corner < 3; ++corner) {
      if (std::exchange(listed[face.points[corner]], 1) != 0) continue;
      const SurfacePoint& point = surface.points[face.points[corner]];
      part.points.push_back(face.points[corner]);
      part.bounds.add(point.position);
      part.locked |= point.locked;
      part.on_outline |= point.on_outline;
      part.card |= surface.on_card_edge(face, face.points[corner]);
    }
  }
  return parts;
}

void remove(Surface& surface, Part& part) {
  for (const uint32_t id : part.faces) surface.faces[id].points.x = no_index;
  part.gone = true;
}

bool in_crowd(const Part& part, float tolerance) {
  return !part.gone && !part.locked && !part.on_outline && (part.card || part.size() <= shapeless_size * tolerance);
}

/// How `kept` changes to stand for `lost` too.
struct Merger {
  Part* kept = nullptr;
  Part* lost = nullptr;
  vec3 center{0};
  float scale = 1;
  float error = std::numeric_limits<float>::infinity();
};

Merger plan_merger(const Surface& surface, Part& a, Part& b, float tolerance) {
  if (a.card != b.card || contrast(surface.looks[a.look], surface.looks[b.look]) > 0.5F) return {};
  if (a.card && std::abs(dot(a.normal, b.normal)) < 0.4F) return {};
  Part& kept = a.area >= b.area ? a : b;
  Part& lost = a.area >= b.area ? b : a;
  if (kept.area == 0) return {};
  Box both = a.bounds;
  both.add(b.bounds);
  const float share = lost.area / (a.area + b.area);
  float scale = std::sqrt(1 / (1 - share));
  // A part whose outline can be made out must not outgrow the two.
  if (kept.size() > shapeless_size * tolerance) scale = std::min(scale, length(both.size()) / kept.size());
  const float moved = distance(a.bounds.center(), b.bounds.center()) * (1 - share);
  return {&kept, &lost, mix(kept.bounds.center(), lost.bounds.center(), share), scale,
          length(vec3(std::max(a.drift, b.drift), moved, (scale - 1) * kept.size() / 4))};
}

void merge(Surface& surface, const Merger& merger) {
  Part& part = *merger.kept;
  const vec3 half = part.bounds.size() * (merger.scale / 2);
  // It is pushed back into the mesh's bounds, so that a crown does not swell.
  const vec3 room = max(surface.bounds.size() / 2.F - half, 0.F);
  const vec3 center = clamp(merger.center, surface.bounds.center() - room, surface.bounds.center() + room);
  for (const uint32_t id : part.points) {
    vec3& position = surface.points[id].position;
    position = center + (position - part.bounds.center()) * merger.scale;
  }
  for (const uint32_t id : part.faces) {
    Face& face = surface.faces[id];
    face.displaced = true;
    face.drift = merger.error;
    face.first_witness = no_index;
  }
  part.bounds = {center - half, center + half};
  part.area *= merger.scale * merger.scale;
  part.drift = merger.error;
  remove(surface, *merger.lost);
}

/// Merges each part at most once. Returns whether any was.
bool thin(Surface& surface, std::span<Part> parts, float tolerance) {
  std::vector<Part*> crowd;
  std::vector<vec3> centers;
  for (Part& part : parts) {
    if (!in_crowd(part, tolerance)) continue;
    crowd.push_back(&part);
    centers.push_back(part.bounds.center());
  }
  const std::vector<uint32_t> order = morton_order(centers);
  std::vector<uint8_t> taken(order.size());
  size_t left = crowd.size();
  for (size_t at = 0; at < order.size() && left > least_crowd; ++at) {
    if (taken[at] != 0) continue;
    Merger best;
    size_t partner = 0;
    for (size_t other = at + 1; other < std::min(at + partner_window, order.size()); ++other) {
      if (taken[other] != 0 || distance(centers[order[at]], centers[order[other]]) > 2 * tolerance) continue;
      const Merger merger = plan_merger(surface, *crowd[order[at]], *crowd[order[other]], tolerance);
      if (merger.error >= best.error) continue;
      best = merger;
      partner = other;
    }
    if (best.error > tolerance) continue;
    merge(surface, best);
    taken[partner] = 1;
    --left;
  }
  return left < crowd.size();
}

/// Parts under a pixel may vanish, as long as together they are little of the surface or of the space that it is in.
void remove_specks(Surface& surface, std::vector<Part>& parts, float tolerance) {
  std::erase_if(parts, [](const Part& part) { return part.gone; });
  float area = 0;
  for (const Part& part : parts) area += part.area;
  const vec3 size = surface.bounds.size();
  float allowance = speck_share * std::max(area, largest(size * vec3(size.y, size.z, size.x)));
  for (Part& part : std::span(parts).first(parts.size() - 1)) {
    if (part.locked || part.area > std::min(allowance, tolerance * tolerance)) continue;
    allowance -= part.area;
    remove(surface, part);
  }
}

/// Removes the parts for which the faces of others can stand in.
class Pruner {
 public:
  Pruner(Surface& surface, std::span<const Part> parts, float tolerance)
      : surface_(surface), tolerance_(tolerance), owners_(surface.faces.size()), tree_(list_shapes(parts)) {}

  void try_remove(Part& part) {
    moves_.clear();
    for (const uint32_t id : part.faces) {
      const Face& face = surface_.faces[id];
      const Shape shape = surface_.shape(id);
      if (!find_host({shape.center(), shape.normal, face.look, face.facet_width}, part)) return;
      for (int corner = 0; corner < 3; ++corner) {
        const SurfacePoint& point = surface_.points[face.points[corner]];
        if (!find_host({point.position, shape.normal, face.look, face.facet_width, point.strictness}, part)) return;
      }
      for (uint32_t witness = face.first_witness; witness != no_index; witness = surface_.witnesses[witness].next) {
        if (!find_host(surface_.witnesses[witness], part)) return;
      }
    }
    remove(surface_, part);
    for (const auto& [witness, where] : moves_) {
      surface_.witnesses.push_back(witness);
      attach(surface_, uint32_t(surface_.witnesses.size() - 1), where);
    }
  }

 private:
  std::vector<Box> list_shapes(std::span<const Part> parts) {
    std::vector<Box> boxes;
    for (const Part& part : parts) {
      if (part.gone || part.card || !part.host) continue;
      for (const uint32_t id : part.faces) {
        owners_[id] = &part;
        boxes.push_back(shapes_.emplace_back(surface_.shape(id)).bounds());
      }
    }
    return boxes;
  }

  bool find_host(const Witness& witness, const Part& part) {
    const Box reach = Box{witness.position, witness.position}.grown(tolerance_);
    Match best;
    tree_.search([&](const Box& box) { return best.error > tolerance_ && box.overlaps(reach); },
                 [&](uint32_t at) {
                   // Only a much larger part is a host: among equals, every second plank of a floor would go.
                   const Part& owner = *owners_[shapes_[at].face];
                   if (owner.gone || owner.area <= 2 * part.area) return;
                   best = match(witness, std::span(&shapes_[at], 1), surface_.looks, tolerance_, best);
                 });
    moves_.emplace_back(witness, best);
    return best.error <= tolerance_;
  }

  Surface& surface_;
  float tolerance_;
  std::vector<const Part*> owners_;
  std::vector<Shape> shapes_;
  BoxTree tree_;
  std::vector<std::pair<Witness, Match>> moves_;
};

/// Also sorts the parts by area.
void prune(Surface& surface, std::span<Part> parts, float tolerance) {
  std::ranges::stable_sort(parts, {}, &Part::area);
  float host_area = 0;
  for (const Part& part : parts) host_area = part.host && !part.card ? part.area : host_area;
  const auto prunable = [&](const Part& part) {
    return !part.gone && !part.locked && !part.card && part.drift == 0 && part.area * 2 < host_area;
  };
  if (std::ranges::none_of(parts, prunable)) return;
  Pruner pruner(surface, parts, tolerance);
  for (Part& part : parts) {
    if (prunable(part)) pruner.try_remove(part);
  }
}

}  // namespace

void reduce_loose_parts(Surface& surface, float tolerance) {
  std::vector<Part> parts = find_parts(surface);
  if (parts.size() < 2) return;
  prune(surface, parts, tolerance);
  while (thin(surface, parts, tolerance)) {
  }
  remove_specks(surface, parts, tolerance);
}

void close_joints(Surface& surface, float reach) {
  DisjointSets parts = connect_points(surface);
  std::vector<uint32_t> outline;
  std::vector<Box> places;
  for (uint32_t id = 0; id < surface.points.size(); ++id) {
    if (!surface.points[id].on_outline) continue;
    outline.push_back(id);
    places.push_back({surface.points[id].position, surface.points[id].position});
  }
  const BoxTree tree(places);
  std::vector<uint32_t> welded = all_ids(surface.points.size());
  for (size_t at = 0; at < outline.size(); ++at) {
    const uint32_t point = outline[at];
    const Box around = places[at].grown(reach);
    float nearest = reach * reach;
    tree.search(
        [&](const Box& box) { return box.overlaps(around); },
        [&](uint32_t place) {
          const uint32_t other = outline[place];
          const float gap = length_squared(places[place].min - places[at].min);
          if (other < point && gap < nearest && welded[other] == other && parts.find(other) != parts.find(point))
            std::tie(nearest, welded[point]) = std::pair(gap, other);
        });
  }
  for (Face& face : surface.faces) face.points = {welded[face.points.x], welded[face.points.y], welded[face.points.z]};
}

std::vector<std::vector<uint32_t>> take_out_shapeless_parts(Surface& surface, float tolerance) {
  std::vector<Part> parts = find_parts(surface);
  for (Part& part : parts) part.host = largest(part.bounds.size()) > shapeless_size * tolerance;
  prune(surface, parts, tolerance);
  std::vector<std::vector<uint32_t>> taken;
  for (Part& part : parts) {
    if (part.gone || part.host) continue;
    remove(surface, part);
    taken.push_back(std::move(part.faces));
  }
  return taken;
}

std::vector<SlimPart> hold_slim_parts(Surface& surface, float tolerance) {
  std::vector<SlimPart> slim;
  for (Part& part : find_parts(surface)) {
    // By Cauchy's formula, a convex part covers a quarter of its area.
    const float girth = part.area / 4 / part.size();
    if (part.on_outline || girth == 0 || girth * girth_share >= tolerance) continue;
    const float strictness = tolerance / (girth * girth_share);
    for (const uint32_t id : part.points)
      surface.points[id].strictness = std::max(surface.points[id].strictness, strictness);
    const Silhouette silhouette(surface, part.faces);
    slim.push_back({std::move(part.faces), silhouette});
  }
  return slim;
}

}  // namespace sightline::bake::lod
