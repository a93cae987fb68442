#include "samples/mesh.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <utility>

#include "samples/procedural.hpp"

namespace sightline::samples {
namespace {

template <class T>
void extend(std::vector<T>& values, const std::vector<T>& more) {
  values.insert(values.end(), more.begin(), more.end());
}

/// The mean of the normals of the profile's edges that meet at a point. A repeated point has only one such edge.
glm::vec2 profile_normal(const std::vector<glm::vec2>& profile, std::size_t point) {
  glm::vec2 tangent{0};
  if (point > 0 && profile[point] != profile[point - 1]) tangent += normalize(profile[point] - profile[point - 1]);
  if (point + 1 < profile.size() && profile[point] != profile[point + 1]) {
    tangent += normalize(profile[point + 1] - profile[point]);
  }
  return normalize(glm::vec2(tangent.y, -tangent.x));
}

}  // namespace

void append(Mesh& mesh, const Mesh& part) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  extend(mesh.positions, part.positions);
  extend(mesh.normals, part.normals);
  extend(mesh.uvs, part.uvs);
  extend(mesh.colors, part.colors);
  for (const std::uint32_t index : part.indices) mesh.indices.push_back(first + index);
}

Mesh transformed(Mesh mesh, const glm::mat4& transform) {
  const glm::mat3 linear(transform);
  const glm::mat3 for_normals = transpose(inverse(linear));
  for (glm::vec3& position : mesh.positions) position = transform * glm::vec4(position, 1);
  for (glm::vec3& normal : mesh.normals) normal = normalize(for_normals * normal);
  if (determinant(linear) < 0) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
  }
  return mesh;
}

Mesh quad(glm::vec3 center, glm::vec3 half_right, glm::vec3 half_up) {
  return {.positions = {center - half_right - half_up, center + half_right - half_up, center + half_right + half_up,
                        center - half_right + half_up},
          .normals = std::vector(4, normalize(cross(half_right, half_up))),
          .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
          .indices = {0, 1, 2, 0, 2, 3}};
}

Mesh box(glm::vec3 min, glm::vec3 max) {
  const glm::vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
  Mesh mesh;
  for (const auto& [right, up] : {std::pair{x, y}, {-x, y}, {z, y}, {-z, y}, {x, z}, {x, -z}}) {
    append(mesh, quad(cross(right, up), right, up));
  }
  // Selecting the bounds, not computing them, lets boxes that share a bound meet exactly.
  for (glm::vec3& position : mesh.positions) position = mix(min, max, greaterThan(position, glm::vec3(0)));
  return mesh;
}

Mesh lathe(const std::vector<glm::vec2>& profile, int segments) {
  const auto ring = static_cast<std::uint32_t>(segments) + 1;
  Mesh mesh;
  for (std::uint32_t point = 0; point < profile.size(); ++point) {
    const glm::vec2 normal = profile_normal(profile, point);
    const float v = 1 - static_cast<float>(point) / static_cast<float>(profile.size() - 1);
    for (std::uint32_t step = 0; step < ring; ++step) {
      const float u = static_cast<float>(step) / static_cast<float>(segments);
      const float angle = step + 1 == ring ? 0 : 2 * pi * u;
      const glm::vec3 outwards{std::sin(angle), 0, std::cos(angle)};
      mesh.positions.push_back(outwards * profile[point].x + glm::vec3(0, profile[point].y, 0));
      mesh.normals.push_back(outwards * normal.x + glm::vec3(0, normal.y, 0));
      mesh.uvs.emplace_back(u, v);
      if (point == 0 || step == 0 || profile[point] == profile[point - 1]) continue;
      const std::uint32_t upper = point * ring + step, lower = upper - ring;
      if (profile[point - 1].x > 0) extend(mesh.indices, {lower - 1, lower, upper});
      if (profile[point].x > 0) extend(mesh.indices, {lower - 1, upper, upper - 1});
    }
  }
  return mesh;
}

Mesh sphere(float radius, int segments) {
  const int rings = segments / 2;
  std::vector<glm::vec2> profile{{0, -radius}};
  for (int ring = 1; ring < rings; ++ring) {
    const float angle = pi * static_cast<float>(ring) / static_cast<float>(rings);
    profile.emplace_back(radius * std::sin(angle), -radius * std::cos(angle));
  }
  profile.emplace_back(0, radius);
  Mesh mesh = lathe(profile, segments);
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) mesh.normals[i] = normalize(mesh.positions[i]);
  return mesh;
}

Mesh cylinder(float radius, float height, int segments) {
  return lathe({{0, 0}, {radius, 0}, {radius, 0}, {radius, height}, {radius, height}, {0, height}}, segments);
}

}  // namespace sightline::samples
