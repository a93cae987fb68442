#include "samples/part.hpp"

#include <algorithm>
#include <array>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

namespace sightline::samples {
namespace {

constexpr std::uint32_t no_vertex = ~0U;

int divisions(float length_m, float max_edge_m) {
  return std::max(1, static_cast<int>(std::ceil(length_m / max_edge_m - 0.001f)));
}

vec3 area_normal(const Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  return cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
}

/// Leaves out a triangle that has no area.
void add_triangle(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  if (length(area_normal(mesh, a, b, c)) > 1e-7F) mesh.indices.insert(mesh.indices.end(), {a, b, c});
}

/// A flat grid between four counter-clockwise corners, of which two may coincide.
Mesh patch(const std::array<vec3, 4>& corners, int columns, int rows) {
  const vec3 normal = cross(corners[2] - corners[0], corners[3] - corners[1]);
  Mesh mesh;
  if (length(normal) < 1e-7F) return mesh;
  const std::vector<float> across = spaced(0, 1, columns + 1);
  for (const float v : spaced(0, 1, rows + 1)) {
    for (const float u : across) {
      mesh.positions.push_back(mix(mix(corners[0], corners[1], u), mix(corners[3], corners[2], u), v));
      mesh.uvs.emplace_back(u, 1 - v);
    }
  }
  mesh.normals.assign(mesh.positions.size(), normalize(normal));
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::uint32_t lower = row * (columns + 1) + column, upper = lower + columns + 1;
      add_triangle(mesh, lower, lower + 1, upper + 1);
      add_triangle(mesh, lower, upper + 1, upper);
    }
  }
  return mesh;
}

/// Six faces, drawn in by the bevel, and strips between their edges that blend their normals.
Mesh bevelled_box(vec3 min, vec3 max, float bevel_m, float max_edge_m) {
  bevel_m = std::min(bevel_m, 0.4f * std::min({max.x - min.x, max.y - min.y, max.z - min.z}));
  glm::ivec3 cells;
  for (int axis = 0; axis < 3; ++axis) cells[axis] = divisions(max[axis] - min[axis], max_edge_m);

  Mesh mesh;
  std::array<std::uint32_t, 6> first_vertex{};
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
    std::array<vec3, 4> corners{min + bevel_m, min + bevel_m, max - bevel_m, max - bevel_m};
    std::swap(corners[1][u], corners[3][u]);
    for (vec3& corner : corners) corner[axis] = face % 2 == 1 ? max[axis] : min[axis];
    first_vertex[face] = mesh.positions.size();
    append(mesh, patch(corners, cells[u], cells[v]));
    std::fill(mesh.normals.begin() + first_vertex[face], mesh.normals.end(), glm::mat3(face % 2 == 1 ? 1 : -1)[axis]);
  }

  // The vertex at a lattice point, on the face across `axis`.
  const auto vertex = [&](int axis, glm::ivec3 point) {
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    return first_vertex[2 * axis + (point[axis] > 0 ? 1 : 0)] + point[v] * (cells[u] + 1) + point[u];
  };
  for (int corner = 0; corner < 8; ++corner) {
    const glm::ivec3 point = cells * glm::ivec3(corner & 1, (corner >> 1) & 1, corner >> 2);
    add_triangle(mesh, vertex(0, point), vertex(1, point), vertex(2, point));
    for (int axis = 0; axis < 3; ++axis) {
      const int u = (axis + 1) % 3, v = (axis + 2) % 3;
      for (glm::ivec3 from = point, to = point; ++to[axis] <= cells[axis]; from = to) {
        add_triangle(mesh, vertex(u, from), vertex(v, from), vertex(v, to));
        add_triangle(mesh, vertex(u, from), vertex(v, to), vertex(u, to));
      }
    }
  }
  for (auto corner = mesh.indices.begin(); corner != mesh.indices.end(); corner += 3) {
    if (dot(area_normal(mesh, corner[0], corner[1], corner[2]), mesh.normals[corner[0]]) < 0) {
      std::swap(corner[1], corner[2]);
    }
  }
  return mesh;
}

/// Projects each triangle along the axis that it faces most. Multiples of 1.5 m lie on a texture's edge.
Mesh with_projected_uvs(const Mesh& mesh, vec2 repeat_m) {
  Mesh result;
  std::vector<std::uint32_t> copies(3 * mesh.positions.size(), no_vertex);
  for (auto corner = mesh.indices.begin(); corner != mesh.indices.end(); corner += 3) {
    // The weights settle ties, so that both triangles of a face at 45 degrees agree.
    const vec3 facing = abs(area_normal(mesh, corner[0], corner[1], corner[2])) * vec3(1, 0.98f, 1.02f);
    const int axis = facing.y > std::max(facing.x, facing.z) ? 1 : facing.x > facing.z ? 0 : 2;
    for (const std::uint32_t index : {corner[0], corner[1], corner[2]}) {
      std::uint32_t& copy = copies[3 * index + axis];
      if (copy == no_vertex) {
        copy = result.positions.size();
        const vec3 position = mesh.positions[index];
        result.positions.push_back(position);
        result.normals.push_back(mesh.normals[index]);
        const vec2 on_plane{(axis == 0 ? position.z : position.x) + 1.5f, axis == 1 ? position.z + 1.5f : -position.y};
        result.uvs.push_back(on_plane / repeat_m);
      }
      result.indices.push_back(copy);
    }
  }
  return result;
}

/// Takes +Y to the direction from one point to the other, and keeps +X horizontal.
glm::mat4 along(vec3 from, vec3 to) {
  const vec3 y = normalize(to - from);
  const vec3 x = std::abs(y.y) > 0.9999f ? vec3(1, 0, 0) : normalize(cross(vec3(0, 1, 0), y));
  return {glm::vec4(x, 0), glm::vec4(y, 0), glm::vec4(cross(x, y), 0), glm::vec4(from, 1)};
}

std::vector<vec3> in_space(const Outline& outline, vec3 origin, vec3 up) {
  std::vector<vec3> points(outline.size());
  std::ranges::transform(outline, points.begin(),
                         [&](vec2 point) { return origin + vec3(point.x, 0, 0) + up * point.y; });
  return points;
}

void merge_layer(std::vector<Part::Layer>& layers, Part::Layer layer) {
  if (layer.mesh.indices.empty()) return;
  const auto same = std::ranges::find(layers, layer.material, &Part::Layer::material);
  if (same == layers.end()) {
    layers.push_back(std::move(layer));
  } else {
    append(same->mesh, layer.mesh);
  }
}

}  // namespace

glm::mat4 Spot::matrix() const {
  return glm::scale(translate(glm::mat4(1), position) * mat4_cast(rotation()), scale());
}

Spot Spot::operator*(const Spot& inner) const {
  return {*this * inner.position, yaw_degrees + (mirrored ? -inner.yaw_degrees : inner.yaw_degrees),
          mirrored != inner.mirrored};
}

Outline octagon(vec2 center, vec2 half_size, float lower_chamfer, float upper_chamfer) {
  const vec2 low = center - half_size, high = center + half_size;
  return {{low.x + lower_chamfer, low.y},   {high.x - lower_chamfer, low.y},  {high.x, low.y + lower_chamfer},
          {high.x, high.y - upper_chamfer}, {high.x - upper_chamfer, high.y}, {low.x + upper_chamfer, high.y},
          {low.x, high.y - upper_chamfer},  {low.x, low.y + lower_chamfer},   {low.x + lower_chamfer, low.y}};
}

Outline octagon(vec2 center, vec2 half_size, float chamfer) { return octagon(center, half_size, chamfer, chamfer); }

Outline arch(float half_width, float height, float chamfer) {
  const Outline whole = octagon({0, height / 2}, {half_width, height / 2}, 0, chamfer);
  return {whole.begin() + 2, whole.end() - 1};
}

std::vector<vec3> upright(const Outline& outline, float z) { return in_space(outline, {0, 0, z}, {0, 1, 0}); }
std::vector<vec3> level(const Outline& outline, float y) { return in_space(outline, {0, y, 0}, {0, 0, -1}); }
std::vector<vec3> overhead(const Outline& outline, float y) { return in_space(outline, {0, y, 0}, {0, 0, 1}); }

void Part::add(Mesh mesh, const Finish& finish) {
  if (finish.repeat_m != vec2(0)) mesh = with_projected_uvs(mesh, finish.repeat_m);
  mesh.colors.resize(mesh.positions.size(), glm::vec4(1));
  for (glm::vec4& color : mesh.colors) color *= glm::vec4(finish.tint, 1);
  merge_layer(layers, {finish.material, finish.casts_shadow, std::move(mesh)});
}

void Part::add(const Part& other, const Spot& spot) {
  for (const Layer& layer : other.layers) {
    merge_layer(layers, {layer.material, layer.casts_shadow, transformed(layer.mesh, spot.matrix())});
  }
  for (const Lamp& lamp : other.lamps) lamps.push_back({spot * lamp.position, lamp.color, lamp.range_m});
}

void Part::loft(const std::vector<Ring>& rings) {
  // Neighbouring patches divide the edge that they share alike.
  std::vector<int> columns(rings[0].points.size(), 1), rows(rings.size(), 1);
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    const std::vector<vec3>& points = rings[ring].points;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (i > 0) columns[i] = std::max(columns[i], divisions(distance(points[i - 1], points[i]), max_edge_m));
      if (ring == 0) continue;
      rows[ring] = std::max(rows[ring], divisions(distance(rings[ring - 1].points[i], points[i]), max_edge_m));
    }
  }
  for (std::size_t ring = 1; ring < rings.size(); ++ring) {
    const std::vector<vec3>&lower = rings[ring - 1].points, &upper = rings[ring].points;
    for (std::size_t i = 1; i < lower.size(); ++i) {
      add(patch({lower[i - 1], lower[i], upper[i], upper[i - 1]}, columns[i], rows[ring]), rings[ring].finish);
    }
  }
}

void Part::extrude(float half_length, const std::vector<ProfilePoint>& profile) {
  std::vector<Ring> rings(profile.size());
  std::ranges::transform(profile, rings.begin(), [&](const ProfilePoint& point) {
    return Ring{{{-half_length, point.y, point.z}, {half_length, point.y, point.z}}, point.finish};
  });
  loft(rings);
}

void Part::sheet(vec3 center, vec3 half_right, vec3 half_up, const Finish& finish) {
  loft({{{center - half_right - half_up, center + half_right - half_up}},
        {{center - half_right + half_up, center + half_right + half_up}, finish}});
}

void Part::block(vec3 min, vec3 max, const Finish& finish, float bevel_m) {
  add(bevelled_box(min, max, bevel_m, 2 * max_edge_m), finish);
}

void Part::beam(vec3 from, vec3 to, vec2 section_m, const Finish& finish) {
  const vec3 half{section_m.x / 2, 0, section_m.y / 2};
  const Mesh straight = bevelled_box(-half, half + vec3(0, distance(from, to), 0), 0.015f, 2 * max_edge_m);
  add(transformed(straight, along(from, to)), finish);
}

void Part::pipe(vec3 from, vec3 to, float radius_m, const Finish& finish) {
  const float length_m = distance(from, to);
  Outline profile;
  for (const float y : spaced(0, length_m, divisions(length_m, 2 * max_edge_m) + 1)) profile.emplace_back(radius_m, y);
  add(transformed(lathe(profile, radius_m < 0.05f ? 6 : 12), along(from, to)), finish);
}

void Part::turn(vec3 base, const Outline& profile, const Finish& finish, int segments) {
  add(transformed(lathe(profile, segments), translate(glm::mat4(1), base)), finish);
}

}  // namespace sightline::samples
