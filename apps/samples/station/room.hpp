// A room is designed and lit once, and then built wherever the layout wants one of its kind.
#pragma once

#include <functional>
#include <memory>

#include "samples/light_field.hpp"
#include "samples/station/kit.hpp"

namespace sightline::samples {

enum class Role {
  shell,      ///< Takes the room's light.
  furniture,  ///< Takes it, and casts shadows.
  outside,    ///< Takes none, so one mesh serves all its placements.
};

struct Placement {
  std::shared_ptr<const Part> part;
  Spot spot;
  Role role = Role::furniture;
  /// For one of the alternatives of a bay: the opening that the layout must want at `spot`.
  std::optional<Opening> only_for;
};

struct Room {
  std::string name;
  std::uint32_t accent = 0;
  Interior interior;
  std::vector<Placement> placements;

  void place(Part part, const std::vector<Spot>& spots, Role role = Role::furniture,
             std::optional<Opening> only_for = {});

  /// Adds a wall, with its hull, at each spot.
  void place_walls(const Palette& palette, const Style& style, const std::vector<Spot>& spots);

  /// Adds bays that the layout makes a door, a window or a wall with `decoration` on it.
  void place_ports(const Palette& palette, const Style& style, const Part& decoration, const std::vector<Spot>& spots);
};

/// Each of `spots` as seen from each of `frames`.
std::vector<Spot> each(const std::vector<Spot>& frames, const std::vector<Spot>& spots);

/// A part's mesh as it is, with no light painted on it.
MeshId add_part(GltfBuilder& gltf, const Part& part);

NodeId add_node(GltfBuilder& gltf, std::string name, const Spot& spot, std::optional<NodeId> parent,
                std::optional<MeshId> mesh = {});

/// A room with its light painted on. All its instances share their meshes.
class Prefab {
 public:
  explicit Prefab(Room room);
  const Room& room() const { return room_; }

  /// Adds a node for each part under `parent`. `opening_at` is asked about the bays, in the room's own space.
  void build(GltfBuilder& gltf, NodeId parent, const std::function<Opening(const Spot&)>& opening_at);

 private:
  MeshId mesh_of(GltfBuilder& gltf, std::size_t placement);

  Room room_;
  LightField light_;
  std::vector<std::optional<MeshId>> meshes_;  ///< By placement, once it has been built.
};

}  // namespace sightline::samples
