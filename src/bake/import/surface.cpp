#include "bake/import/surface.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

namespace sightline::bake {
namespace {

template <class Visit>
void for_each_stream(Geometry& geometry, const Visit& visit) {
  const auto present = [&](auto&... streams) { ((streams.empty() ? void() : visit(streams)), ...); };
  present(geometry.positions, geometry.normals, geometry.tangents, geometry.uv0, geometry.uv1, geometry.colors);
}

/// Replaces the vertices by those that `sources` lists. The indices are the caller's to mend.
void select_vertices(Geometry& geometry, const std::vector<uint32_t>& sources) {
  for_each_stream(geometry, [&]<class T>(std::vector<T>& stream) {
    std::vector<T> selected(sources.size());
    std::ranges::transform(sources, selected.begin(), [&](uint32_t source) { return stream[source]; });
    stream = std::move(selected);
  });
}

/// From a corner to the one `step` further round its triangle.
template <int size>
glm::vec<size, double> edge(const std::vector<glm::vec<size, float>>& values, const Geometry& geometry, size_t corner,
                            size_t step) {
  using Wide = glm::vec<size, double>;
  const size_t other = corner - corner % 3 + (corner + step) % 3;
  return Wide(values[geometry.indices[other]]) - Wide(values[geometry.indices[corner]]);
}

vec3 face_normal(const Geometry& geometry, size_t corner) {
  return direction_of(
      cross(edge(geometry.positions, geometry, corner, 1), edge(geometry.positions, geometry, corner, 2)));
}

/// The direction of `vector` across `normal`; zero where rounding would decide it.
vec3 across(const dvec3& vector, const dvec3& normal) {
  const dvec3 rest = vector - normal * dot(normal, vector);
  return dot(rest, rest) > 1e-6 * dot(vector, vector) ? direction_of(rest) : vec3(0);
}

}  // namespace

vec3 direction_of(const dvec3& vector) {
  const double size = length(vector);
  return size > 0 && std::isfinite(size) ? vec3(vector / size) : vec3(0);
}

void remove_degenerate_triangles(Geometry& geometry) {
  size_t kept = 0;
  for (size_t first = 0; first < geometry.indices.size(); first += 3) {
    if (face_normal(geometry, first) == vec3(0)) continue;
    for (size_t corner = first; corner < first + 3; ++corner) geometry.indices[kept++] = geometry.indices[corner];
  }
  geometry.indices.resize(kept);
}

void fill_in_flat_normals(Geometry& geometry) {
  if (std::ranges::count(geometry.normals, vec3(0)) == 0) return;
  select_vertices(geometry, geometry.indices);
  std::iota(geometry.indices.begin(), geometry.indices.end(), 0);
  for (size_t corner = 0; corner < geometry.indices.size(); ++corner) {
    // Adding zero turns -0 into 0, so that the triangles of one face weld again.
    if (geometry.normals[corner] == vec3(0)) geometry.normals[corner] = face_normal(geometry, corner / 3 * 3) + 0.F;
  }
}

void weld(Geometry& geometry) {
  std::vector<meshopt_Stream> streams;
  for_each_stream(geometry,
                  [&]<class T>(std::vector<T>& stream) { streams.push_back({stream.data(), sizeof(T), sizeof(T)}); });
  std::vector<uint32_t> remap(geometry.positions.size());
  std::vector<uint32_t> sources(meshopt_generateVertexRemapMulti(
      remap.data(), geometry.indices.data(), geometry.indices.size(), remap.size(), streams.data(), streams.size()));
  for (uint32_t& index : geometry.indices) {
    sources[remap[index]] = index;
    index = remap[index];
  }
  select_vertices(geometry, sources);
}

// As in Mikkelsen's "Simulation of Wrinkled Surfaces Revisited", which normal maps are baked against: a vertex takes
// the mean, weighted by angle, over its triangles of one handedness.
void generate_tangents(Geometry& geometry, const std::vector<vec2>& uvs) {
  std::vector<uint32_t> split(uvs.size() * 2, no_index);  // By old vertex and handedness.
  std::vector<uint32_t> sources;
  std::vector<uint32_t> indices(geometry.indices.size());
  std::vector<vec4> sums;
  for (size_t corner = 0; corner < indices.size(); ++corner) {
    const uint32_t vertex = geometry.indices[corner];
    const dvec3 normal = geometry.normals[vertex];
    const dvec3 side_a = edge(geometry.positions, geometry, corner, 1);
    const dvec3 side_b = edge(geometry.positions, geometry, corner, 2);
    const dvec2 uv_a = edge(uvs, geometry, corner, 1);
    const dvec2 uv_b = edge(uvs, geometry, corner, 2);
    const double uv_area = uv_a.x * uv_b.y - uv_b.x * uv_a.y;
    const vec3 tangent = across((side_a * uv_b.y - side_b * uv_a.y) * uv_area, normal);
    // A glTF normal map's green points up the image, which is towards smaller v.
    const dvec3 up = (side_a * uv_b.x - side_b * uv_a.x) * uv_area;
    const bool mirrored = dot(cross(normal, dvec3(tangent)), up) < 0;

    uint32_t& target = split[size_t(vertex) * 2 + (mirrored ? 1 : 0)];
    if (target == no_index) {
      target = uint32_t(sources.size());
      sources.push_back(vertex);
      sums.emplace_back(0, 0, 0, mirrored ? -1 : 1);
    }
    const float angle = std::acos(std::clamp(dot(direction_of(side_a), direction_of(side_b)), -1.F, 1.F));
    sums[target] += vec4(tangent * angle, 0);
    indices[corner] = target;
  }

  geometry.tangents.clear();
  select_vertices(geometry, sources);
  geometry.indices = std::move(indices);
  for (size_t vertex = 0; vertex < sums.size(); ++vertex) {
    const vec3 normal = geometry.normals[vertex];
    vec3 tangent = across(vec3(sums[vertex]), normal);
    if (tangent == vec3(0)) tangent = across(std::abs(normal.x) < 0.9F ? dvec3(1, 0, 0) : dvec3(0, 1, 0), normal);
    geometry.tangents.emplace_back(tangent, sums[vertex].w);
  }
}

}  // namespace sightline::bake
