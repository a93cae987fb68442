// A clump is the tetrahedron on four corners of a box. Along each axis it fills the box's whole outline, with a third
// of its triangles. Neighbouring cells take opposite sets of corners, so that full clumps meet edge to edge.
#include "bake/geometry/clumps.hpp"

#include <algorithm>
#include <map>

namespace sightline::bake::lod {
namespace {

/// In tolerances.
constexpr float cell_size = 4;
/// In square tolerances: a clump that covers less changes no pixel visibly.
constexpr float least_area = 0.03F;
constexpr int samples_per_side = 8;
/// A clump's error, as a share of the middle side of its box.
constexpr float error_share = 0.5F;

constexpr std::array<vec3, 4> unit_corners{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}};
constexpr std::array<uvec3, clump_triangles> clump_faces{{{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}}};

float area_along(const ViewAreas& areas, size_t line) { return std::max(areas[2 * line], areas[2 * line + 1]); }

float mean_area(const ViewAreas& areas) {
  float sum = 0;
  for (size_t line = 0; line < line_count; ++line) sum += area_along(areas, line);
  return sum / line_count;
}

/// Sums over the area that is seen.
struct Sight {
  float area = 0;
  vec3 normal{0};
  vec3 color{0};
  vec3 emissive{0};

  void add(const Sight& other, float weight) {
    area += other.area * weight;
    normal += other.normal * weight;
    color += other.color * weight;
    emissive += other.emissive * weight;
  }
};

/// What is seen of the triangles of one cell.
struct Crowd {
  std::array<Sight, view_count> sights;
  ViewAreas areas{};
  Box bounds;
  vec3 centroid{0};
  Finish finish;  ///< Of the triangle that shows most.
};

Crowd look_at(std::span<const SketchTriangle* const> triangles) {
  Crowd crowd;
  std::vector<Blind> blinds;
  blinds.reserve(triangles.size());
  vec4 moment(0);
  float most = 0;
  for (const SketchTriangle* triangle : triangles) {
    const Shape shape(triangle->corners, 0, 0);
    blinds.push_back({shape.corners, triangle->finish.double_sided});
    crowd.bounds.add(shape.bounds());
    moment += vec4(shape.center(), 1) * shape.area;
  }
  crowd.centroid = moment.w > 0 ? vec3(moment) / moment.w : crowd.bounds.center();
  for (size_t view = 0; view < view_count; ++view) {
    const vec3 direction = view_direction(view);
    const std::vector<float> areas = seen_areas(blinds, view, samples_per_side);
    for (size_t at = 0; at < areas.size(); ++at) {
      if (areas[at] == 0) continue;
      const SketchTriangle& triangle = *triangles[at];
      const auto& [a, b, c] = triangle.corners;
      const vec3 normal = dot(cross(b - a, c - a), direction) < 0 ? -triangle.normal : triangle.normal;
      crowd.sights[view].add({1, normal, triangle.color, triangle.finish.emissive}, areas[at]);
      if (areas[at] > most) std::tie(most, crowd.finish) = std::pair(areas[at], triangle.finish);
    }
    crowd.areas[view] = crowd.sights[view].area;
  }
  return crowd;
}

/// What a clump of the given size covers, seen from `direction`.
float area_of_clump(const vec3& size, const vec3& direction) {
  const vec3 sides = vec3(size.y, size.z, size.x) * vec3(size.z, size.x, size.y) * direction;
  float sum = 0;
  for (const vec3& corner : unit_corners) sum += std::abs(dot(corner, sides));
  return sum / 4;
}

/// The bounds, shrunk until a clump in them covers about as much.
vec3 first_guess(const ViewAreas& areas, const Box& bounds) {
  float full = std::numeric_limits<float>::min();
  for (size_t line = 0; line < line_count; ++line) full += area_of_clump(bounds.size(), view_direction(2 * line));
  return bounds.size() * std::sqrt(std::min(mean_area(areas) * line_count / full, 1.F));
}

/// The size that covers most nearly the given areas, by a pattern search. It exceeds `bounds` by at most `swelling`.
vec3 fit_size(const ViewAreas& areas, const Box& bounds, float swelling) {
  const vec3 room = bounds.size() + swelling;
  const float mean = mean_area(areas);
  const auto misfit = [&](const vec3& size) {
    float sum = 0;
    float bias = 0;
    for (size_t line = 0; line < line_count; ++line) {
      const float excess = area_of_clump(size, view_direction(2 * line)) - area_along(areas, line);
      sum += excess * excess;
      bias += excess;
    }
    // Clumps are joined again in every tier, where a bias would add up.
    return (sum + bias * bias) / (mean * mean);
  };
  constexpr std::array<vec3, 6> moves{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, -1, 0}, {0, 1, -1}, {1, 0, 1}}};
  vec3 size = first_guess(areas, bounds);
  float least = misfit(size);
  for (const float step : {1.F, 1.F, 0.5F, 0.5F, 0.5F, 0.25F, 0.25F, 0.12F, 0.12F, 0.06F, 0.03F}) {
    for (const vec3& move : moves) {
      for (const float signed_step : {step, -step}) {
        const vec3 trial = min(size * exp2(move * (signed_step / 2)), room);
        const float trial_misfit = misfit(trial);
        if (trial_misfit < least) std::tie(least, size) = std::pair(trial_misfit, trial);
      }
    }
  }
  return size;
}

/// The centre nearest to `centroid` at which a box of `size` sticks out of `bounds` least.
vec3 fit_center(const vec3& centroid, const vec3& size, const Box& bounds) {
  const vec3 slack = max(bounds.size() - size, 0.F) / 2.F;
  return clamp(centroid, bounds.center() - slack, bounds.center() + slack);
}

void add_tetrahedron(const Crowd& crowd, float tolerance, bool mirrored, std::vector<SketchTriangle>& clumps) {
  const vec3 size = fit_size(crowd.areas, crowd.bounds, tolerance);
  const vec3 center = fit_center(crowd.centroid, size, crowd.bounds);
  for (const uvec3& face : clump_faces) {
    SketchTriangle triangle{.finish = crowd.finish};
    for (int corner = 0; corner < 3; ++corner)
      triangle.corners[corner] = center + unit_corners[face[corner]] * size * (mirrored ? -0.5F : 0.5F);
    if (mirrored) triangle.turn_over();
    const vec3 normal = Shape(triangle.corners, 0, 0).normal;
    Sight sight;
    for (size_t view = 0; view < view_count; ++view) {
      const float facing = std::max(dot(normal, view_direction(view)), 0.F);
      sight.add(crowd.sights[view], facing * facing);
    }
    // The back of one-sided sheets.
    if (sight.area < mean_area(crowd.areas) / 100) continue;
    triangle.normal = direction_or(sight.normal, normal);
    triangle.color = sight.color / sight.area;
    triangle.finish.emissive = sight.emissive / sight.area;
    triangle.finish.double_sided = false;
    clumps.push_back(triangle);
  }
}

/// Finishes that differ in no more than their roughness and sides are mixed.
uint64_t family_of(Finish finish) {
  finish.roughness = 0;
  finish.double_sided = false;
  return finish.kind();
}

}  // namespace

std::vector<SketchTriangle> make_clumps(std::span<const SketchTriangle> triangles,
                                        std::span<const std::vector<uint32_t>> parts, float tolerance) {
  std::vector<vec3> centers;
  Box bounds;
  for (const std::vector<uint32_t>& part : parts) {
    Box own;
    for (const uint32_t id : part) own.add(bounds_of(triangles[id].corners));
    centers.push_back(own.center());
    bounds.add(own);
  }
  const vec3 counts = max(round(bounds.size() / (cell_size * tolerance)), 1.F);
  std::map<std::tuple<int, int, int, uint64_t>, std::vector<const SketchTriangle*>> cells;
  for (size_t at = 0; at < parts.size(); ++at) {
    const glm::ivec3 cell(min((centers[at] - bounds.min) / max(bounds.size(), tolerance) * counts, counts - 1.F));
    for (const uint32_t id : parts[at])
      cells[{cell.x, cell.y, cell.z, family_of(triangles[id].finish)}].push_back(&triangles[id]);
  }
  std::vector<SketchTriangle> clumps;
  for (const auto& [key, members] : cells) {
    const auto& [x, y, z, family] = key;
    const Crowd crowd = look_at(members);
    if (mean_area(crowd.areas) >= least_area * tolerance * tolerance)
      add_tetrahedron(crowd, tolerance, (x + y + z) % 2 != 0, clumps);
  }
  return clumps;
}

float turn_into_clump(Surface& surface, const Silhouette& silhouette) {
  std::vector<Shape> shapes;
  vec4 moment(0);
  for (uint32_t id = 0; id < surface.faces.size(); ++id) {
    if (surface.faces[id].removed()) continue;
    const Shape& shape = shapes.emplace_back(surface.shape(id));
    moment += vec4(shape.center(), 1) * shape.area;
  }
  const vec3 size = fit_size(silhouette.areas(), surface.bounds, 0);
  const vec3 center = fit_center(moment.w > 0 ? vec3(moment) / moment.w : vec3(0), size, surface.bounds);
  for (size_t id = 0; id < unit_corners.size(); ++id) surface.points[id] = {center + unit_corners[id] * size / 2.F};

  const std::vector<Face> old = std::exchange(surface.faces, {});
  for (const uvec3& points : clump_faces) {
    surface.faces.push_back({points});
    const vec3 normal = surface.shape(uint32_t(surface.faces.size() - 1)).normal;
    const Face& model =
        old[std::ranges::max(shapes, {}, [&](const Shape& s) { return s.area * dot(s.normal, normal); }).face];
    surface.faces.back() = {.points = points, .vertices = model.vertices, .look = model.look, .mixed = true};
  }
  const vec3 sides = surface.bounds.size();
  return error_share * std::clamp(sides.x, std::min(sides.y, sides.z), std::max(sides.y, sides.z));
}

}  // namespace sightline::bake::lod
