// Cuts large meshes along the edges that they have. Every cut adds pieces and a border that no LOD may move, so
// whatever is the size of a model stays whole.
#include "bake/geometry/mesh_cutting.hpp"

#include <algorithm>

#include "bake/geometry/vectors.hpp"
#include "bake/geometry/welding.hpp"

namespace sightline::bake::lod {
namespace {

/// In piece sizes. A mesh that is placed many times is a kit part, and its cuts would be paid for many times.
constexpr float largest_model = 4;
constexpr float largest_kit_part = 16;
constexpr uint32_t kit_part_placements = 4;
/// A larger kit part stays whole too, if hiding some of it would save less than this.
constexpr size_t cheap_triangles = 256;
/// Bounds the clusters that the renderer visits for one piece, and the work of one thread.
constexpr size_t max_piece_triangles = 65536;

struct Triangle {
  Box bounds_m;
  uint32_t id = 0;
};

struct Limits {
  float size_m = 0;
  size_t few_triangles = 0;  ///< So many are not worth cutting, whatever their size.
};

void split(std::span<Triangle> triangles, const Limits& limits, std::vector<std::span<Triangle>>& parts) {
  Box bounds;
  Box centers;
  for (const Triangle& triangle : triangles) {
    bounds.add(triangle.bounds_m);
    centers.add(triangle.bounds_m.center());
  }
  const int axis = largest_axis(centers.size());
  // Where the triangles are much larger than their spread, the halves would be as large as the whole.
  const bool too_large = largest(bounds.size()) > limits.size_m && centers.size()[axis] > limits.size_m / 2 &&
                         triangles.size() > limits.few_triangles;
  if (!too_large && triangles.size() <= max_piece_triangles) {
    parts.push_back(triangles);
    return;
  }
  const auto upper = std::ranges::stable_partition(
      triangles, [&](const Triangle& triangle) { return triangle.bounds_m.center()[axis] < centers.center()[axis]; });
  const bool separated = !upper.empty() && upper.size() < triangles.size();
  const size_t upper_count = separated ? upper.size() : triangles.size() / 2;
  split(triangles.first(triangles.size() - upper_count), limits, parts);
  split(triangles.last(upper_count), limits, parts);
}

Mesh make_mesh(Geometry geometry, std::vector<uint8_t> on_cut) {
  const Box bounds = bounds_of(geometry.positions);
  const Hash hash = hash_of(geometry.hash(), on_cut);
  return {std::move(geometry), bounds, std::move(on_cut), hash};
}

/// Flags the vertices whose position is used by more than one part.
std::vector<uint8_t> find_cuts(const Geometry& geometry, std::span<const std::span<Triangle>> parts) {
  const std::vector<uint32_t> welded = weld(geometry.positions);
  std::vector<uint32_t> owner(welded.size(), no_index);
  std::vector<uint8_t> shared(welded.size());
  for (uint32_t part = 0; part < parts.size(); ++part) {
    for (const Triangle& triangle : parts[part]) {
      for (uint32_t corner = 0; corner < 3; ++corner) {
        const uint32_t point = welded[geometry.indices[triangle.id * 3 + corner]];
        if (owner[point] != no_index && owner[point] != part) shared[point] = 1;
        owner[point] = part;
      }
    }
  }
  return gather(shared, welded);
}

std::vector<Mesh> extract(const Geometry& whole, std::span<const std::span<Triangle>> parts) {
  const std::vector<uint8_t> on_cut = find_cuts(whole, parts);
  std::vector<uint32_t> scratch(whole.positions.size(), no_index);
  std::vector<Mesh> meshes;
  for (const std::span<Triangle> part : parts) {
    std::vector<uint32_t> indices;
    for (const Triangle& triangle : part) {
      std::ranges::copy(std::span(whole.indices).subspan(triangle.id * 3, 3), std::back_inserter(indices));
    }
    const std::vector<uint32_t> used = compact(indices, scratch);
    meshes.push_back(make_mesh(
        {std::move(indices), gather(whole.positions, used), gather(whole.normals, used), gather(whole.tangents, used),
         gather(whole.uv0, used), gather(whole.uv1, used), gather(whole.colors, used)},
        gather(on_cut, used)));
  }
  return meshes;
}

}  // namespace

std::vector<Mesh> cut_geometry(const Geometry& geometry, const GeometryUse& use, float piece_size_m) {
  const size_t count = geometry.triangle_count();
  const bool kit_part = use.placements >= kit_part_placements;
  const float size_m = largest(bounds_of(geometry.positions).size() * use.metres_per_unit);
  const bool model = size_m <= piece_size_m * (kit_part ? largest_kit_part : largest_model);
  // The floor grows with the mesh, so that a terrain does not crumble into pieces that are all border.
  const Limits limits{model ? size_m : piece_size_m * 1.5F,
                      kit_part ? cheap_triangles : std::clamp<size_t>(size_t(std::sqrt(count) / 4), 8, 512)};
  if (count <= (model ? max_piece_triangles : limits.few_triangles)) return {make_mesh(geometry, {})};

  std::vector<Triangle> triangles(count);
  for (uint32_t id = 0; id < count; ++id) {
    triangles[id].id = id;
    for (uint32_t corner = 0; corner < 3; ++corner) {
      triangles[id].bounds_m.add(geometry.positions[geometry.indices[id * 3 + corner]] * use.metres_per_unit);
    }
  }
  std::vector<std::span<Triangle>> parts;
  split(triangles, limits, parts);
  return extract(geometry, parts);
}

}  // namespace sightline::bake::lod
