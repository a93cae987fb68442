#include "bake/eye_space/tiling.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

namespace sightline::bake {
namespace {

struct Shape {
  Box bounds;
  Hash hash;
};

std::vector<Shape> shapes_of(const Scene& scene) {
  std::vector<Shape> shapes(scene.geometries.size());
  tbb::parallel_for(size_t{0}, shapes.size(), [&](size_t i) {
    const Geometry& geometry = scene.geometries[i];
    for (const vec3& position : geometry.positions) shapes[i].bounds.add(position);
    shapes[i].hash = hash_of(geometry.indices, geometry.positions);
  });
  return shapes;
}

std::optional<Role> role_of(const Marks& marks, const Material& material) {
  if (marks.navmesh) return Role::navmesh;
  // A door that moves is taken to be open, and the finest member of a LOD group speaks for the others.
  if (marks.dynamic || marks.excluded || marks.billboard || marks.lod_level > 0) return std::nullopt;
  if (marks.collider) return Role::solid;
  if (!marks.drawn) return std::nullopt;
  // A one-sided cutout may well be a wall with a few holes; leaves and fences have two sides.
  const bool see_through = material.alpha_mode == pack::AlphaMode::blended ||
                           (material.alpha_mode == pack::AlphaMode::cutout && material.double_sided);
  return see_through ? Role::see_through : Role::solid;
}

/// Finds the tiles that things touch, borders included.
class TileMap {
 public:
  explicit TileMap(const Player& player)
      : tile_m_(double(player.voxel_m) * tile_voxels), border_m_(double(player.voxel_m) * (player.border + 1)) {}

  bool overflowed() const { return overflowed_; }
  /// From here on, what touches no tile so far is ignored.
  void close() { closed_ = true; }

  void add(const Surface& surface) {
    const dvec3 size = surface.bounds.size();
    if (std::max(size.x, size.z) <= tile_m_) {
      visit(surface.bounds, [&](Tile& tile) { tile.parts.push_back({&surface}); });
      return;
    }
    for (uint32_t i = 0; i < surface.geometry->triangle_count() && !overflowed_; ++i) {
      visit(surface.triangle(i), [&](Tile& tile) {
        if (tile.parts.empty() || tile.parts.back().surface != &surface) tile.parts.push_back({&surface});
        tile.parts.back().triangles.push_back(i);
      });
    }
  }

  void add(const Volume& volume) {
    visit(volume.world_from_box * volume.box, [&](Tile& tile) { tile.volumes.push_back(&volume); });
  }

  std::vector<Tile> take() {
    std::vector<Tile> tiles;
    for (auto& [key, tile] : tiles_) {
      tile.coordinates = {key.second, key.first};
      tiles.push_back(std::move(tile));
    }
    return tiles;
  }

 private:
  /// Far enough out, a voxel's coordinates would not fit an int; what lies there gets no eye space.
  Run tiles_between(double low_m, double high_m) const {
    constexpr double farthest = 1 << 20;
    return {int(std::clamp(std::floor((low_m - border_m_) / tile_m_), -farthest, farthest + 1)),
            int(std::clamp(std::floor((high_m + border_m_) / tile_m_), -farthest - 1, farthest))};
  }

  void visit_row(int z, Run columns, const auto& action) {
    auto at = tiles_.lower_bound({z, columns.bottom});
    if (closed_) {
      for (; at != tiles_.end() && at->first <= std::pair(z, columns.top); ++at) action(at->second);
      return;
    }
    for (int x = columns.bottom; x <= columns.top && !overflowed_; ++x, ++at) {
      at = tiles_.try_emplace(at, {z, x});
      action(at->second);
      overflowed_ = tiles_.size() > max_tiles;
    }
  }

  void visit(const WorldBox& box, const auto& action) {
    const Run rows = tiles_between(box.min.z, box.max.z);
    for (int z = rows.bottom; z <= rows.top; ++z) visit_row(z, tiles_between(box.min.x, box.max.x), action);
  }

  /// Row by row, so that a long diagonal triangle does not claim its whole bounding box.
  void visit(const std::array<dvec3, 3>& corners, const auto& action) {
    const auto [near, far] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
    const Run rows = tiles_between(near, far);
    for (int z = rows.bottom; z <= rows.top && !overflowed_; ++z) {
      const double start = z * tile_m_ - border_m_;
      const double end = (z + 1) * tile_m_ + border_m_;
      WorldBox part;
      for (size_t i = 0; i < 3; ++i) {
        const dvec3& from = corners[i];
        const dvec3& to = corners[(i + 1) % 3];
        if (from.z >= start && from.z <= end) part.add(from);
        for (const double side : {start, end}) {
          if ((from.z < side) != (to.z < side)) part.add(mix(from, to, (side - from.z) / (to.z - from.z)));
        }
      }
      if (!part.empty()) visit_row(z, tiles_between(part.min.x, part.max.x), action);
    }
  }

  double tile_m_;
  double border_m_;
  std::map<std::pair<int, int>, Tile> tiles_;  ///< By z and x.
  bool closed_ = false;
  bool overflowed_ = false;
};

Hash hash_of_map(const Affine& map) { return hash_of(map.linear, map.translation); }

}  // namespace

Layout::Layout(const Scene& scene, const Scene* navmesh) {
  const auto add_surface = [&](const Scene& from, const Placement& placement, const Shape& shape, Role role) {
    surfaces.push_back({&from.geometries[placement.geometry], placement.world_from_mesh,
                        placement.world_from_mesh * shape.bounds, shape.hash, role,
                        from.materials[placement.material].double_sided, &from == &scene ? placement.node : no_index});
    has_navmesh |= role == Role::navmesh;
  };

  const std::vector<Shape> shapes = shapes_of(scene);
  std::vector<bool> has_mesh(scene.nodes.size());
  surfaces.reserve(scene.placements.size());
  for (const Placement& placement : scene.placements) {
    const Marks& marks = scene.nodes[placement.node].marks;
    if (marks.view_volume) {
      volumes.push_back({placement.world_from_mesh, shapes[placement.geometry].bounds});
      has_mesh[placement.node] = true;
    } else if (const auto role = role_of(marks, scene.materials[placement.material])) {
      if (role != Role::navmesh || !navmesh) add_surface(scene, placement, shapes[placement.geometry], *role);
    }
  }
  // A marked node with nothing in it is the cube that Blender draws for an empty.
  for (uint32_t i = 0; i < scene.nodes.size(); ++i) {
    const Node& node = scene.nodes[i];
    if (node.marks.view_volume && node.children.empty() && !has_mesh[i] &&
        determinant(node.world_from_node.linear) != 0) {
      volumes.push_back({node.world_from_node, {vec3(-1), vec3(1)}});
    }
  }

  if (!navmesh) return;
  const std::vector<Shape> navmesh_shapes = shapes_of(*navmesh);
  for (const Placement& placement : navmesh->placements) {
    add_surface(*navmesh, placement, navmesh_shapes[placement.geometry], Role::navmesh);
  }
}

Hash Tile::hash() const {
  std::vector<Hash> hashes;
  std::vector<std::array<dvec3, 3>> triangles;
  for (const auto& [surface, chosen] : parts) {
    const Affine& map = surface->world_from_mesh;
    triangles.clear();
    for (const uint32_t index : chosen) triangles.push_back(surface->triangle(index));
    const Hash shape = chosen.empty() ? surface->shape : hash_of(triangles);
    hashes.push_back(hash_of(shape, hash_of_map(map), surface->role, surface->two_sided));
  }
  for (const Volume* volume : volumes) hashes.push_back(hash_of(hash_of_map(volume->world_from_box), volume->box));
  // An export that only reorders the nodes changes nothing.
  std::ranges::sort(hashes);
  return hash_of(coordinates, has_navmesh, hashes);
}

std::optional<std::vector<Tile>> make_tiles(const Layout& layout, const Player& player) {
  TileMap map(player);
  double volume_m3 = 0;
  for (const Volume& volume : layout.volumes) {
    const dvec3 size = volume.box.size();
    volume_m3 += std::abs(determinant(dmat3(volume.world_from_box.linear))) * size.x * size.y * size.z;
    map.add(volume);
  }
  for (const Surface& surface : layout.surfaces) {
    if (surface.role == Role::navmesh) map.add(surface);
  }
  if (layout.has_navmesh) map.close();
  for (const Surface& surface : layout.surfaces) {
    if (surface.role == Role::solid || (surface.role == Role::see_through && !layout.has_navmesh)) map.add(surface);
  }
  if (map.overflowed() || volume_m3 > max_volume_cells * std::pow(player.voxel_m * EyeCell::voxels, 3)) {
    return std::nullopt;
  }

  std::vector<Tile> tiles = map.take();
  for (Tile& tile : tiles) tile.has_navmesh = layout.has_navmesh;
  return tiles;
}

}  // namespace sightline::bake
