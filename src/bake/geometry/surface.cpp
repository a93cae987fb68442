#include "bake/geometry/surface.hpp"

#include <algorithm>

namespace sightline::bake::lod {
namespace {

constexpr uint32_t max_face_witnesses = 8;
/// The share of a feature's width that its loss counts for, if it is told from its surroundings by its facing alone,
/// and if by its colour.
constexpr float facet_weight = 0.5F;
constexpr float region_weight = 0.75F;

/// Without branches, which the processor could not predict.
float distance_squared_to_edge(const vec3& offset, const vec3& edge) {
  const float along = dot(offset, edge) / (length_squared(edge) + std::numeric_limits<float>::min());
  return length_squared(offset - edge * std::min(std::max(along, 0.F), 1.F));
}

}  // namespace

float Shape::width() const {
  const float perimeter =
      distance(corners[0], corners[1]) + distance(corners[1], corners[2]) + distance(corners[2], corners[0]);
  return area > 0 ? 2 * area / perimeter : 0;
}

float Shape::distance_to(const vec3& point, float limit) const {
  const std::array<vec3, 3> edges{corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]};
  const std::array<vec3, 3> offsets{point - corners[0], point - corners[1], point - corners[2]};
  const auto for_edges = [&](const auto& measure) {
    return vec3(measure(offsets[0], edges[0]), measure(offsets[1], edges[1]), measure(offsets[2], edges[2]));
  };
  // How far the point is beyond each edge, times the edge's length.
  const vec3 beyond = for_edges([&](const vec3& offset, const vec3& edge) { return dot(cross(offset, edge), normal); });
  if (std::max({beyond.x, beyond.y, beyond.z}) < 0) return std::abs(dot(offsets[0], normal));
  const vec3 excess =
      beyond * abs(beyond) - limit * limit * for_edges([](const vec3&, const vec3& edge) { return dot(edge, edge); });
  if (std::max({excess.x, excess.y, excess.z}) > 0) return std::numeric_limits<float>::infinity();
  const vec3 squares = for_edges(distance_squared_to_edge);
  return std::sqrt(std::min({squares.x, squares.y, squares.z}));
}

vec3 Shape::weights_at(const vec3& point) const {
  const float second = dot(cross(point - corners[0], corners[2] - corners[0]), normal) / (2 * area);
  const float third = dot(cross(corners[1] - corners[0], point - corners[0]), normal) / (2 * area);
  return {1 - second - third, second, third};
}

vec3 Surface::onto_planes(vec3 position, uint8_t planes) const {
  for (int axis = 0; axis < 3; ++axis) {
    if ((planes & (1 << (2 * axis))) != 0) position[axis] = bounds.min[axis];
    if ((planes & (2 << (2 * axis))) != 0) position[axis] = bounds.max[axis];
  }
  return position;
}

void drop_degenerate_faces(Surface& surface) {
  for (Face& face : surface.faces) {
    const uvec3 p = face.points;
    if (p.x == p.y || p.y == p.z || p.z == p.x) face.points.x = no_index;
  }
}

float contrast(const Look& a, const Look& b) {
  if (a.region == b.region) return 0;
  return a.kind != b.kind ? 1 : std::min(largest(abs(a.tone - b.tone)) / full_tone_step, 1.F);
}

Match match(const Witness& witness, std::span<const Shape> shapes, std::span<const Look> looks, float enough,
            Match best) {
  const Look& look = looks[witness.look];
  for (const Shape& shape : shapes) {
    if (best.error <= enough) break;
    if (std::abs(dot(witness.position - shape.corners[0], shape.normal)) * witness.strictness >= best.error) continue;
    const Look& other = looks[shape.look];
    const float facing = dot(witness.normal, shape.normal);
    const float turned = std::min(1.5F * (1 - (other.two_sided ? std::abs(facing) : facing)), 1.F);
    const float unlike = std::max(facet_weight * turned * witness.facet_width,
                                  region_weight * contrast(look, other) * look.region_width);
    if (unlike >= best.error) continue;
    const float error =
        std::max(unlike, shape.distance_to(witness.position, best.error / witness.strictness) * witness.strictness);
    if (error < best.error) best = {error, shape.face};
  }
  return best;
}

void attach(Surface& surface, uint32_t witness, const Match& where) {
  Face& face = surface.faces[where.face];
  std::vector<Witness>& witnesses = surface.witnesses;
  face.mixed |= surface.looks[witnesses[witness].look].region != surface.looks[face.look].region;
  witnesses[witness].error = where.error;
  witnesses[witness].next = face.first_witness;
  face.first_witness = witness;

  uint32_t count = 0;
  uint32_t* closest = &face.first_witness;
  for (uint32_t* link = &face.first_witness; *link != no_index; link = &witnesses[*link].next) {
    if (witnesses[*link].error < witnesses[*closest].error) closest = link;
    ++count;
  }
  if (count > max_face_witnesses) *closest = witnesses[*closest].next;
}

}  // namespace sightline::bake::lod
