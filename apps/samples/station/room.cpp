#include "samples/station/room.hpp"

#include <algorithm>

namespace sightline::samples {
namespace {

LightField light_of(const Room& room) {
  std::vector<Lamp> lamps;
  std::vector<vec3> obstacles;
  for (const Placement& placement : room.placements) {
    // Every alternative of a bay has the same lamp, and it must count once.
    if (placement.only_for.value_or(Opening::door) != Opening::door) continue;
    for (const Lamp& lamp : placement.part->lamps)
      lamps.push_back({placement.spot * lamp.position, lamp.color, lamp.range_m});
    if (placement.role != Role::furniture) continue;
    const glm::mat4 room_from_part = placement.spot.matrix();
    for (const Part::Layer& layer : placement.part->layers) {
      if (!layer.casts_shadow) continue;
      for (const std::uint32_t index : layer.mesh.indices)
        obstacles.emplace_back(room_from_part * glm::vec4(layer.mesh.positions[index], 1));
    }
  }
  return {room.interior, std::move(lamps), obstacles};
}

Part painted(Part part, const Spot& spot, const LightField& light) {
  const glm::mat4 room_from_part = spot.matrix();
  for (Part::Layer& layer : part.layers) {
    Mesh& mesh = layer.mesh;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      // What lets light through is lit alike on both sides, as if it faced up.
      const vec3 normal = layer.casts_shadow ? vec3(room_from_part * glm::vec4(mesh.normals[i], 0)) : vec3(0, 1, 0);
      mesh.colors[i] *= glm::vec4(light.at(room_from_part * glm::vec4(mesh.positions[i], 1), normal), 1);
    }
  }
  return part;
}

}  // namespace

void Room::place(Part part, const std::vector<Spot>& spots, Role role, std::optional<Opening> only_for) {
  const auto shared = std::make_shared<const Part>(std::move(part));
  for (const Spot& spot : spots) placements.push_back({shared, spot, role, only_for});
}

void Room::place_walls(const Palette& palette, const Style& style, const std::vector<Spot>& spots) {
  place(kit::bay(palette, style, Opening::none), spots, Role::shell);
  place(kit::hull(palette, Opening::none), spots, Role::outside);
}

void Room::place_ports(const Palette& palette, const Style& style, const Part& decoration,
                       const std::vector<Spot>& spots) {
  for (const Opening opening : {Opening::none, Opening::door, Opening::window}) {
    Part bay = kit::bay(palette, style, opening);
    if (opening == Opening::none) bay.add(decoration, {{0, 0, wall_m + 0.05f}});
    place(std::move(bay), spots, Role::shell, opening);
    place(kit::hull(palette, opening), spots, Role::outside, opening);
  }
}

std::vector<Spot> each(const std::vector<Spot>& frames, const std::vector<Spot>& spots) {
  std::vector<Spot> all;
  for (const Spot& frame : frames) {
    for (const Spot& spot : spots) all.push_back(frame * spot);
  }
  return all;
}

MeshId add_part(GltfBuilder& gltf, const Part& part) {
  std::vector<Primitive> primitives(part.layers.size());
  std::ranges::transform(part.layers, primitives.begin(),
                         [](const Part::Layer& layer) { return Primitive{layer.mesh, layer.material}; });
  return gltf.add_mesh(part.name, primitives);
}

NodeId add_node(GltfBuilder& gltf, std::string name, const Spot& spot, std::optional<NodeId> parent,
                std::optional<MeshId> mesh) {
  return gltf.add_node({std::move(name), parent, mesh, spot.position, spot.rotation(), spot.scale()});
}

Prefab::Prefab(Room room) : room_(std::move(room)), light_(light_of(room_)), meshes_(room_.placements.size()) {}

MeshId Prefab::mesh_of(GltfBuilder& gltf, std::size_t placement) {
  const Placement& placed = room_.placements[placement];
  if (placed.role == Role::outside) {
    placement = std::ranges::find(room_.placements, placed.part, &Placement::part) - room_.placements.begin();
  }
  std::optional<MeshId>& mesh = meshes_[placement];
  if (!mesh)
    mesh = add_part(gltf, placed.role == Role::outside ? *placed.part : painted(*placed.part, placed.spot, light_));
  return *mesh;
}

void Prefab::build(GltfBuilder& gltf, NodeId parent, const std::function<Opening(const Spot&)>& opening_at) {
  for (std::size_t i = 0; i < room_.placements.size(); ++i) {
    const Placement& placement = room_.placements[i];
    if (placement.only_for && *placement.only_for != opening_at(placement.spot)) continue;
    add_node(gltf, placement.part->name, placement.spot, parent, mesh_of(gltf, i));
  }
}

}  // namespace sightline::samples
