// Turns the triangles of a tile into voxels.

#include <algorithm>

#include "bake/eye_space/tiling.hpp"

namespace sightline::bake {
namespace {

/// The world's layer of voxels at which a tile's grid starts: its lowest, unless that is out of reach of the rest.
int lowest_layer(const Tile& tile, const Player& player) {
  std::vector<double> bottoms;
  for (const auto& [surface, triangles] : tile.parts) {
    if (triangles.empty()) bottoms.push_back(surface->bounds.min.y);
    for (const uint32_t index : triangles) {
      const auto [a, b, c] = surface->triangle(index);
      bottoms.push_back(std::min({a.y, b.y, c.y}));
    }
  }
  for (const Volume* volume : tile.volumes) bottoms.push_back((volume->world_from_box * volume->box).min.y);

  const auto median = bottoms.begin() + std::ssize(bottoms) / 2;
  std::ranges::nth_element(bottoms, median);
  const double lowest =
      std::max(std::ranges::min(bottoms) / player.voxel_m, *median / player.voxel_m - VoxelGrid::height / 2.0);
  return int(std::floor(std::clamp(lowest, -1e9, 1e9))) - 1;
}

/// Grates and panes are laid with an edge level, and leaves hardly ever are.
bool has_level_edge(const vec3& a, const vec3& b, const vec3& c) {
  const auto is_level = [](const vec3& edge) { return edge.y * edge.y < 1e-8F * dot(edge, edge); };
  return is_level(b - a) || is_level(c - b) || is_level(a - c);
}

Traits solid_traits(const vec3& normal, bool two_sided) {
  const auto facing = [](float component, Trait minus, Trait plus) {
    return (component < -0.3F ? bit(minus) : 0) | (component > 0.3F ? bit(plus) : 0);
  };
  return bit(Trait::solid) | facing(normal.x, Trait::faces_minus_x, Trait::faces_plus_x) |
         facing(normal.z, Trait::faces_minus_z, Trait::faces_plus_z) | (two_sided ? bit(Trait::two_sided) : 0);
}

class Voxeliser {
 public:
  Voxeliser(TileVoxels& voxels, const Player& player, bool has_navmesh)
      : voxels_(voxels), player_(player), has_navmesh_(has_navmesh) {}

  void add(const Tile::Part& part) {
    const Surface& surface = *part.surface;
    const bool mirrored = surface.world_from_mesh.mirrors();
    for (const uint32_t index : part.triangles) {
      const auto [a, b, c] = surface.triangle(index);
      add(to_grid(a), to_grid(b), to_grid(c), surface, mirrored);
    }
    if (!part.triangles.empty()) return;

    // In doubles, since a mesh's vertices may lie far from its origin.
    const dmat3 linear = dmat3(surface.world_from_mesh.linear) / double(player_.voxel_m);
    const dvec3 offset = surface.world_from_mesh.translation / double(player_.voxel_m) - dvec3(voxels_.origin);
    const auto& [indices, positions] = std::tie(surface.geometry->indices, surface.geometry->positions);
    vertices_.resize(positions.size());
    for (size_t i = 0; i < positions.size(); ++i) vertices_[i] = linear * dvec3(positions[i]) + offset;
    for (size_t i = 0; i < indices.size(); i += 3) {
      add(vertices_[indices[i]], vertices_[indices[i + 1]], vertices_[indices[i + 2]], surface, mirrored);
    }
  }

 private:
  vec3 to_grid(const dvec3& world) const { return world / double(player_.voxel_m) - dvec3(voxels_.origin); }

  void add(const vec3& a, const vec3& b, const vec3& c, const Surface& surface, bool mirrored) {
    if (surface.role == Role::see_through && !has_level_edge(a, b, c)) return;
    const Triangle triangle(a, b, c);
    const auto width = float(voxels_.grid.width());
    if (std::min(triangle.high.x, triangle.high.z) < 0 || std::max(triangle.low.x, triangle.low.z) > width) return;

    const vec3 across = cross(b - a, c - a);
    const float size = length(across);
    if (size == 0 || !std::isfinite(size)) return;
    vec3 normal = across / (mirrored ? -size : size);

    if (surface.role == Role::solid && !surface.two_sided) voxels_.grid.add_crossings(triangle, normal.y > 0);

    Traits traits = surface.role == Role::solid ? solid_traits(normal, surface.two_sided) : 0;
    const float upward = surface.two_sided ? std::abs(normal.y) : normal.y;
    if (has_navmesh_ ? surface.role == Role::navmesh : upward >= player_.least_floor_normal_y) {
      traits |= bit(Trait::floor);
      normal.y = std::abs(normal.y);
    }
    if (traits != 0) voxels_.grid.add(triangle, normal, traits);
  }

  TileVoxels& voxels_;
  const Player& player_;
  bool has_navmesh_;
  std::vector<vec3> vertices_;
};

}  // namespace

TileVoxels voxelise(const Tile& tile, const Player& player) {
  const ivec2 corner = tile.coordinates * tile_voxels - player.border;
  TileVoxels voxels{{corner.x, lowest_layer(tile, player), corner.y}, VoxelGrid(tile_voxels + 2 * player.border)};
  Voxeliser voxeliser(voxels, player, tile.has_navmesh);
  for (const Tile::Part& part : tile.parts) voxeliser.add(part);
  return voxels;
}

}  // namespace sightline::bake
