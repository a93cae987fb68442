#include "bake/geometry/original.hpp"

#include <algorithm>

#include "bake/geometry/swatches.hpp"

namespace sightline::bake::lod {
namespace {

constexpr uint32_t least_probes = 3;
constexpr uint32_t most_probes = 16;

std::vector<Shape> shapes_of(const Surface& surface) {
  std::vector<Shape> shapes;
  shapes.reserve(surface.faces.size());
  for (uint32_t id = 0; id < surface.faces.size(); ++id) shapes.push_back(surface.shape(id));
  return shapes;
}

std::vector<Box> boxes_of(std::span<const Shape> shapes) {
  std::vector<Box> boxes(shapes.size());
  std::ranges::transform(shapes, boxes.begin(), &Shape::bounds);
  return boxes;
}

}  // namespace

Original::Original(const Surface& surface) : shapes_(shapes_of(surface)), tree_(boxes_of(shapes_)) {}

void Original::forget(std::span<const uint32_t> faces) {
  for (const uint32_t id : faces) shapes_[id].normal = vec3(0);
}

void Original::look_through(const Shape& shape, float reach, std::vector<Hit>& hits) const {
  hits.clear();
  if (shape.area == 0) return;
  const auto probes = uint32_t(std::clamp(2 * shape.area / (reach * reach), float(least_probes), float(most_probes)));
  for (uint32_t probe = 0; probe < probes; ++probe) {
    const vec3 point = shape.at(spread_over_triangle(probe));
    Hit top{no_index, vec3(0), -reach};
    const Box span = bounds_of(std::array{point - shape.normal * reach, point + shape.normal * reach});
    tree_.search([&](const Box& box) { return box.overlaps(span); },
                 [&](uint32_t id) {
                   const Shape& other = shapes_[id];
                   const float facing = dot(other.normal, shape.normal);
                   if (facing < 0.01F) return;
                   const float height = dot(other.corners[0] - point, other.normal) / facing;
                   if (height <= top.height || height > reach) return;
                   const vec3 weights = other.weights_at(point + shape.normal * height);
                   if (all(greaterThanEqual(weights, vec3(-1e-4F)))) top = {id, weights, height};
                 });
    if (top.face != no_index) hits.push_back(top);
  }
}

void Original::refit(Surface& surface, float tolerance) const {
  // For each point, the least-squares step that raises each of its faces by the mean height found above it.
  std::vector<mat3> stiffness(surface.points.size(), mat3(0));
  std::vector<vec3> pull(surface.points.size(), vec3(0));
  std::vector<Hit> hits;
  for (uint32_t id = 0; id < surface.faces.size(); ++id) {
    const Face& face = surface.faces[id];
    if (face.removed() || face.displaced) continue;
    const Shape shape = surface.shape(id);
    look_through(shape, tolerance, hits);
    float height = 0;
    for (const Hit& hit : hits) height += hit.height / float(hits.size());
    for (int corner = 0; corner < 3; ++corner) {
      stiffness[face.points[corner]] += (outerProduct(shape.normal, shape.normal) + mat3(0.03F)) * shape.area;
      pull[face.points[corner]] += shape.normal * (height * shape.area);
    }
  }
  for (uint32_t id = 0; id < surface.points.size(); ++id) {
    SurfacePoint& point = surface.points[id];
    if (point.locked || point.planes != 0 || point.strictness > 1 || pull[id] == vec3(0)) continue;
    const vec3 step(inverse(dmat3(stiffness[id])) * dvec3(pull[id]));
    // A step too small to see would only spoil flat faces and their compression.
    if (length(step) < tolerance / 16) continue;
    point.position += step * std::min(1.F, tolerance / 2 / length(step));
  }
}

}  // namespace sightline::bake::lod
