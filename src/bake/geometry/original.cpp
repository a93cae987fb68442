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

bool is_free(const SurfacePoint& point) { return !point.locked && point.planes == 0 && point.strictness <= 1; }

}  // namespace

Original::Original(const Surface& surface) : shapes_(shapes_of(surface)), tree_(boxes_of(shapes_)) {}

void Original::forget(std::span<const uint32_t> faces) {
  for (const uint32_t id : faces) shapes_[id].normal = vec3(0);
}

void Original::look_through(const Shape& shape, float reach, std::vector<Hit>& hits) const {
  hits.clear();
  if (shape.area == 0) return;
  const auto probes = uint32_t(std::clamp(2 * shape.area / (reach * reach), float(least_probes), float(most_probes)));
  std::array<vec3, most_probes> points{};
  Box swept;
  for (uint32_t probe = 0; probe < probes; ++probe) {
    hits.push_back({.face = no_index, .height = -reach, .probe = spread_over_triangle(probe)});
    points[probe] = shape.at(hits.back().probe);
    for (const float height : {-reach, reach}) swept.add(points[probe] + shape.normal * height);
  }
  tree_.search([&](const Box& box) { return box.overlaps(swept); },
               [&](uint32_t id) {
                 const Shape& other = shapes_[id];
                 const float facing = dot(other.normal, shape.normal);
                 if (facing < 0.01F) return;
                 for (uint32_t probe = 0; probe < probes; ++probe) {
                   Hit& top = hits[probe];
                   const float height = dot(other.corners[0] - points[probe], other.normal) / facing;
                   if (height <= top.height || height > reach) continue;
                   const vec3 weights = other.weights_at(points[probe] + shape.normal * height);
                   if (std::min({weights.x, weights.y, weights.z}) >= -1e-4F) top = {id, weights, height, top.probe};
                 }
               });
  std::erase_if(hits, [](const Hit& hit) { return hit.face == no_index; });
}

void Original::refit(Surface& surface, float tolerance) const {
  // For each point, the least-squares step that raises each of its faces by the mean height found above it.
  std::vector<mat3> stiffness(surface.points.size(), mat3(0));
  std::vector<vec3> pull(surface.points.size(), vec3(0));
  std::vector<Hit> hits;
  for (uint32_t id = 0; id < surface.faces.size(); ++id) {
    const Face& face = surface.faces[id];
    if (face.removed() || face.displaced) continue;
    if (!is_free(surface.points[face.points.x]) && !is_free(surface.points[face.points.y]) &&
        !is_free(surface.points[face.points.z]))
      continue;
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
    if (!is_free(point) || pull[id] == vec3(0)) continue;
    const vec3 step(inverse(dmat3(stiffness[id])) * dvec3(pull[id]));
    // A step too small to see would only spoil flat faces and their compression.
    if (length(step) < tolerance / 16) continue;
    point.position += step * std::min(1.F, tolerance / 2 / length(step));
  }
}

}  // namespace sightline::bake::lod
