#include "bake/geometry/collapser.hpp"

#include <algorithm>

#include "bake/geometry/box_tree.hpp"

namespace sightline::bake::lod {
namespace {

constexpr float never = std::numeric_limits<float>::infinity();
/// Errors are measured up to this many tolerances. Beyond, a point need only be known to have to wait.
constexpr float measured_tolerances = 2;
/// Points with more faces wait for their neighbours to go, which keeps the cost of a test bounded.
constexpr size_t max_fan = 24;
/// Of a larger fan, only this many faces are offered to witnesses.
constexpr size_t max_gathered = 64;
/// How many points along the Morton curve are searched for a bridge.
constexpr size_t bridge_window = 4;
/// The shift in tone that counts as a face's whole width. Faces are many pixels wide, so a small one shows.
constexpr float full_tone_shift = 0.08F;

bool same_triangle(const uvec3& a, const uvec3& b) {
  return a == b || a == uvec3(b.y, b.z, b.x) || a == uvec3(b.z, b.x, b.y);
}

/// How far the texture slides when a corner of `shape` goes to `position` and gets the coordinates `uv`.
float texture_slide(const Shape& shape, const std::array<vec2, 3>& uvs, int corner, const vec3& position,
                    const vec2& uv) {
  const float moved = distance(shape.corners[corner], position);
  const glm::mat2 uv_axes(uvs[1] - uvs[0], uvs[2] - uvs[0]);
  if (shape.area == 0 || determinant(uv_axes) == 0) return uv == uvs[corner] ? 0 : moved;
  const vec2 weights = inverse(uv_axes) * (uv - uvs[0]);
  const vec3 offset = position - shape.at({1 - weights.x - weights.y, weights.x, weights.y});
  return std::min(moved, length(offset - shape.normal * dot(offset, shape.normal)));
}

/// What the change of vertex colours counts for, when a corner of `old` moves to make `shape` and gets `color`.
float color_slide(const Shape& old, const Shape& shape, glm::mat3x4 colors, int corner, const vec4& color) {
  if (old.area == 0 || shape.area == 0) return 0;
  // The two ramps agree along the edge that stays, and differ most at the tip of the smaller face.
  const bool grows = shape.area > old.area;
  const Shape& smaller = grows ? old : shape;
  const vec4 at_tip = grows ? colors[corner] : color;
  if (grows) colors[corner] = color;
  const vec4 there = colors * (grows ? shape : old).weights_at(smaller.corners[corner]);
  const vec4 shift = abs(sqrt(max(there, 0.F)) - sqrt(max(at_tip, 0.F)));
  return std::min(std::max(largest(vec3(shift)), shift.a) / full_tone_shift, 1.F) * shape.width();
}

/// When a two-sided slab is flattened, its top and its underside fight for the same pixels. `fan` shares a point with
/// `shape`.
float error_of_overlap(const Shape& shape, std::span<const Shape> fan, std::span<const Look> looks) {
  const Look& look = looks[shape.look];
  if (!look.two_sided) return 0;
  float error = 0;
  for (const Shape& other : fan) {
    if (dot(shape.normal, other.normal) > -0.995F) continue;
    const float unlike = std::max(largest(abs(look.tone - looks[other.look].tone)) / full_tone_step, look.detail);
    error = std::max(error, 4 * unlike * std::min(shape.width(), other.width()));
  }
  return error;
}

}  // namespace

Collapser::Collapser(Surface& surface)
    : surface_(surface),
      fans_(surface.points.size()),
      least_error_(surface.points.size()),
      bridges_(surface.points.size(), no_index) {
  for (std::vector<uint32_t>& fan : fans_) fan.reserve(8);
  for (uint32_t id = 0; id < surface.faces.size(); ++id) {
    if (surface.faces[id].removed()) continue;
    for (int corner = 0; corner < 3; ++corner) fans_[surface.faces[id].points[corner]].push_back(id);
  }
}

void Collapser::run(float tolerance) {
  tolerance_ = tolerance;
  for (std::vector<uint32_t>& fan : fans_)
    std::erase_if(fan, [&](uint32_t id) { return surface_.faces[id].removed(); });
  shapes_.clear();
  for (uint32_t id = 0; id < surface_.faces.size(); ++id)
    shapes_.push_back(surface_.faces[id].removed() ? Shape() : surface_.shape(id));
  find_bridges(tolerance / 2);
  for (bool progress = true; progress;) {
    progress = false;
    // A point that has just grown waits a pass, or one point would swallow its surroundings as a fan of slivers.
    grown_.assign(fans_.size(), 0);
    for (uint32_t point = 0; point < fans_.size(); ++point) {
      if (fans_[point].empty() || surface_.points[point].locked || grown_[point] != 0) continue;
      if (least_error_[point] <= tolerance) progress |= remove_point(point);
    }
  }
}

/// Bridges close the gaps between planks or tiles, which would otherwise shrink each on its own.
void Collapser::find_bridges(float reach) {
  std::vector<uint32_t> points;
  std::vector<vec3> positions;
  for (uint32_t point = 0; point < fans_.size(); ++point) {
    if (fans_[point].empty()) continue;
    const Face& face = surface_.faces[fans_[point][0]];
    if (face.displaced || surface_.on_card_edge(face, point)) continue;
    points.push_back(point);
    positions.push_back(surface_.points[point].position);
  }
  const std::vector<uint32_t> tried = std::exchange(bridges_, std::vector(fans_.size(), no_index));
  const std::vector<uint32_t> order = morton_order(positions);
  for (size_t at = 0; at < order.size(); ++at) {
    const uint32_t point = points[order[at]];
    float nearest = reach * reach;
    for (size_t near = at - std::min(at, bridge_window); near < std::min(at + bridge_window + 1, order.size());
         ++near) {
      const uint32_t other = points[order[near]];
      const float gap = length_squared(positions[order[near]] - positions[order[at]]);
      if (gap >= nearest) continue;
      if (std::ranges::any_of(fans_[point], [&](uint32_t id) { return surface_.faces[id].has(other); })) continue;
      nearest = gap;
      bridges_[point] = other;
    }
    if (bridges_[point] != no_index && bridges_[point] != tried[point]) least_error_[point] = 0;
  }
}

void Collapser::gather_fan(uint32_t point, std::vector<Shape>& shapes, uint32_t except) {
  for (const uint32_t id : std::span(fans_[point]).first(std::min(fans_[point].size(), max_gathered))) {
    if (!surface_.faces[id].has(except)) shapes.push_back(shapes_[id]);
  }
}

Witness Collapser::witness_on(const Shape& shape, const vec3& position, float strictness) const {
  return {position, shape.normal, shape.look, surface_.faces[shape.face].facet_width, strictness};
}

bool Collapser::remove_point(uint32_t point) {
  least_error_[point] = never;
  if (fans_[point].size() > max_fan) return false;
  const SurfacePoint from = surface_.points[point];
  targets_.clear();
  const auto offer = [&](uint32_t target) {
    if (target == point || std::ranges::count(targets_, target, &std::pair<float, uint32_t>::second) > 0) return;
    targets_.emplace_back(length_squared(surface_.points[target].position - from.position), target);
  };
  for (const uint32_t id : fans_[point]) {
    for (int corner = 0; corner < 3; ++corner) offer(surface_.faces[id].points[corner]);
  }
  if (bridges_[point] != no_index && !fans_[bridges_[point]].empty()) offer(bridges_[point]);
  std::ranges::sort(targets_);

  before_.clear();
  gather_fan(point, before_);
  own_count_ = before_.size();
  corner_witnesses_.clear();
  for (const Shape& shape : before_) {
    const bool known = std::ranges::any_of(corner_witnesses_, [&](const Witness& other) {
      return surface_.looks[other.look].region == surface_.looks[shape.look].region &&
             dot(other.normal, shape.normal) > 0.9F && other.facet_width * 2 >= surface_.faces[shape.face].facet_width;
    });
    if (!known) corner_witnesses_.push_back(witness_on(shape, from.position, from.strictness));
  }

  for (const auto& [gap, target] : targets_) {
    const SurfacePoint& to = surface_.points[target];
    const Collapse collapse{point, target, surface_.onto_planes(to.position, from.planes & ~to.planes)};
    const int planes = from.planes | to.planes;
    if ((planes & (planes >> 1) & 0b010101) != 0) continue;
    if (collapse.position != to.position && (to.locked || fans_[target].size() > max_fan)) continue;
    const float error = plan(collapse);
    if (error <= tolerance_) {
      commit(collapse);
      return true;
    }
    least_error_[point] = std::min(least_error_[point], error);
  }
  return false;
}

float Collapser::plan(const Collapse& collapse) {
  float error = plan_faces(collapse);
  if (error <= tolerance_) error = error_of_lost_surface();
  if (error <= tolerance_) error = error_of_new_surface(collapse);
  return error;
}

float Collapser::plan_faces(const Collapse& collapse) {
  const bool target_moves = collapse.position != surface_.points[collapse.to].position;
  before_.erase(before_.begin() + std::ptrdiff_t(own_count_), before_.end());
  if (target_moves) gather_fan(collapse.to, before_, collapse.from);
  changed_count_ = before_.size();
  after_.clear();
  changed_.clear();
  for (const Shape& old : before_) {
    const Face& face = surface_.faces[old.face];
    if (face.has(collapse.from) && face.has(collapse.to)) continue;
    const int corner = face.corner_at(face.has(collapse.from) ? collapse.from : collapse.to);
    std::array<vec3, 3> corners = old.corners;
    corners[corner] = collapse.position;
    const Shape& shape = after_.emplace_back(corners, old.face, old.look);
    if (dot(shape.normal, old.normal) < 0 && shape.width() * 4 > tolerance_) return shape.width() * 4;
    changed_.push_back({old.face, face});
    changed_.back().face.points[corner] = collapse.to;
    if (const float drift = plan_attributes(collapse, old, shape, changed_.back().face); drift > tolerance_)
      return drift;
  }
  if (!target_moves) {
    gather_fan(collapse.to, before_, collapse.from);
    after_.insert(after_.end(), before_.begin() + std::ptrdiff_t(changed_count_), before_.end());
  }
  return 0;
}

Match Collapser::match_near(const Witness& witness, std::span<const Shape> shapes, uint32_t likely_face) const {
  Match best{tolerance_ * measured_tolerances};
  if (const auto likely = std::ranges::find(shapes, likely_face, &Shape::face); likely != shapes.end())
    best = match(witness, std::span(likely, 1), surface_.looks, tolerance_, best);
  return best.error <= tolerance_ ? best : match(witness, shapes, surface_.looks, tolerance_, best);
}

float Collapser::error_of_lost_surface() {
  Match found;
  const auto holds = [&](const Witness& witness, uint32_t face) {
    found = match_near(witness, after_, face);
    return found.error <= tolerance_;
  };
  moves_.clear();
  for (size_t at = 0; at < corner_witnesses_.size(); ++at) {
    if (!holds(corner_witnesses_[at], no_index)) return found.error;
    moves_.emplace_back(surface_.witnesses.size() + at, found);
  }
  const std::span<const Shape> changed = std::span(before_).first(changed_count_);
  for (const Shape& shape : changed) {
    const uvec3 points = surface_.faces[shape.face].points;
    const float strictness = std::min({surface_.points[points.x].strictness, surface_.points[points.y].strictness,
                                       surface_.points[points.z].strictness});
    if (!holds(witness_on(shape, shape.center(), strictness), shape.face)) return found.error;
  }
  for (const Shape& shape : changed) {
    for (uint32_t id = surface_.faces[shape.face].first_witness; id != no_index; id = surface_.witnesses[id].next) {
      if (!holds(surface_.witnesses[id], shape.face)) return found.error;
      moves_.emplace_back(id, found);
    }
  }
  return 0;
}

float Collapser::plan_attributes(const Collapse& collapse, const Shape& before, const Shape& after, Face& face) const {
  const Face& old = surface_.faces[before.face];
  const int corner = face.corner_at(collapse.to);
  // A face of the same chart on the collapsing edge knows the attributes at its far end. With none, the corner keeps
  // its own.
  const auto own = std::span(before_).first(own_count_);
  const auto guide = std::ranges::find_if(own, [&](const Shape& shape) {
    const Face& other = surface_.faces[shape.face];
    return other.has(collapse.to) && other.vertices[other.corner_at(collapse.from)] == old.vertices[corner];
  });
  if (guide != own.end()) {
    const Face& other = surface_.faces[guide->face];
    face.vertices[corner] = other.vertices[other.corner_at(collapse.to)];
  }
  face.mixed |= guide == own.end();
  face.facet_width = std::max(face.facet_width, after.width());

  const uvec3 ids = old.vertices;
  vec3 drifts(face.drift, 0, 0);
  if (const float detail = surface_.looks[face.look].detail; detail > 0) {
    const std::span<const vec2> uvs = surface_.uvs;
    drifts.y = detail * texture_slide(before, {uvs[ids.x], uvs[ids.y], uvs[ids.z]}, corner, collapse.position,
                                      uvs[face.vertices[corner]]);
  }
  if (const std::span<const vec4> colors = surface_.colors; !colors.empty()) {
    drifts.z = color_slide(before, after, {colors[ids.x], colors[ids.y], colors[ids.z]}, corner,
                           colors[face.vertices[corner]]);
  }
  if (drifts.y == 0 && drifts.z == 0) return 0;
  return face.drift = length(drifts);
}

float Collapser::error_of_new_surface(const Collapse& collapse) {
  for (size_t at = 0; at < changed_.size(); ++at) {
    const Shape& shape = after_[at];
    const int corner = changed_[at].face.corner_at(collapse.to);
    const float width = shape.width();
    if (const float flicker = error_of_overlap(shape, after_, surface_.looks); flicker > tolerance_) return flicker;
    // Unlike a feature of the original, a new face may not spread over another look by more than the tolerance.
    for (const vec3& position : {shape.center(), (collapse.position + shape.corners[(corner + 1) % 3]) / 2.F,
                                 (collapse.position + shape.corners[(corner + 2) % 3]) / 2.F}) {
      const float error = match_near({position, shape.normal, shape.look, width / 2}, before_, shape.face).error;
      if (error > tolerance_) return error;
    }
  }
  return 0;
}

void Collapser::commit(const Collapse& collapse) {
  std::vector<Face>& faces = surface_.faces;
  bool mixed = false;
  for (const Shape& shape : std::span(before_).first(changed_count_)) {
    Face& face = faces[shape.face];
    face.first_witness = no_index;
    mixed |= face.mixed;
    for (int corner = 0; corner < 3; ++corner) {
      std::erase(fans_[face.points[corner]], shape.face);
      least_error_[face.points[corner]] = 0;
    }
    face.points.x = no_index;
  }
  std::ranges::copy(corner_witnesses_, std::back_inserter(surface_.witnesses));

  SurfacePoint& to = surface_.points[collapse.to];
  to.position = collapse.position;
  to.planes |= surface_.points[collapse.from].planes;
  to.on_outline |= surface_.points[collapse.from].on_outline;
  if (to.on_outline && to.planes == 0)
    to.strictness = std::max(to.strictness, surface_.points[collapse.from].strictness);
  for (auto& [id, face] : changed_) {
    const auto twin = [&](uint32_t other) { return same_triangle(faces[other].points, face.points); };
    if (std::ranges::any_of(fans_[face.points[(face.corner_at(collapse.to) + 1) % 3]], twin)) continue;
    faces[id] = face;
    faces[id].first_witness = no_index;
    faces[id].mixed |= mixed;
    for (int corner = 0; corner < 3; ++corner) fans_[face.points[corner]].push_back(id);
  }
  std::erase_if(after_, [&](const Shape& shape) { return faces[shape.face].removed(); });
  for (const Shape& shape : after_) shapes_[shape.face] = shape;
  for (auto [id, where] : moves_) {
    if (faces[where.face].removed()) where = {};
    where = match(surface_.witnesses[id], after_, surface_.looks, tolerance_ / 2, where);
    if (where.face != no_index) attach(surface_, id, where);
  }
  least_error_[collapse.to] = 0;
  grown_[collapse.to] = 1;
}

}  // namespace sightline::bake::lod
