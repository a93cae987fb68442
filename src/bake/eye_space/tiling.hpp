// Sorts a level's surfaces by what they mean to a player, and into the tiles that they touch.
#pragma once

#include <span>

#include "bake/eye_space/player.hpp"
#include "bake/eye_space/voxel_grid.hpp"

namespace sightline::bake {

inline constexpr int tile_cells = 16;
inline constexpr int tile_voxels = tile_cells * EyeCell::voxels;
/// The limits of an eye space: 20 square kilometres of 2 m cells, and as many cells again in view volumes.
inline constexpr size_t max_tiles = 20'000;
inline constexpr double max_volume_cells = 5e6;

enum class Role : uint8_t {
  solid,        ///< Stops the player, and is a floor where it is level enough.
  see_through,  ///< Glass, water, grates and leaves: a floor where it looks built, and never in the way.
  navmesh,
};

struct Surface {
  const Geometry* geometry = nullptr;
  Affine world_from_mesh;
  WorldBox bounds;
  Hash shape;  ///< Of the geometry's triangles.
  Role role = Role::solid;
  bool two_sided = false;
  uint32_t node = no_index;

  std::array<dvec3, 3> triangle(size_t index) const {
    const auto corner = [&](size_t i) { return world_from_mesh * dvec3(geometry->positions[geometry->indices[i]]); };
    return {corner(3 * index), corner(3 * index + 1), corner(3 * index + 2)};
  }
};

/// A box of any orientation.
struct Volume {
  Affine world_from_box;
  Box box;
};

/// All that decides a level's eye space. It refers to the scenes that it was made from.
struct Layout {
  /// `navmesh` is a scene whose every surface is a nav mesh, or null.
  Layout(const Scene& scene, const Scene* navmesh);

  std::vector<Surface> surfaces;
  std::vector<Volume> volumes;
  bool has_navmesh = false;  ///< If so, nothing else is a floor.
};

struct Tile {
  struct Part {
    const Surface* surface = nullptr;
    std::vector<uint32_t> triangles;  ///< Empty for all of them.
  };

  ivec2 coordinates{0};  ///< Along x and z.
  std::vector<Part> parts;
  std::vector<const Volume*> volumes;
  bool has_navmesh = false;

  /// Stands for all that touches the tile. A large mesh counts only with its triangles here.
  Hash hash() const;
};

/// The tiles that may hold eye space, in order of z and x; nothing if the level is past the limits.
std::optional<std::vector<Tile>> make_tiles(const Layout& layout, const Player& player);

/// A tile with its border.
struct TileVoxels {
  ivec3 origin{0};  ///< The world's voxel at which the grid starts.
  VoxelGrid grid;
};

TileVoxels voxelise(const Tile& tile, const Player& player);

}  // namespace sightline::bake
