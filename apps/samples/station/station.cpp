#include "samples/station/station.hpp"

#include "samples/station/landscape.hpp"
#include "samples/station/layout.hpp"
#include "samples/station/rooms.hpp"
#include "samples/walk.hpp"

namespace sightline::samples {
namespace {

constexpr vec3 entrance{0.35, 0, 10.3};

/// From the entrance through the two rooms of the west wing, back across the atrium, up its stairs, and through the
/// upper east wing. These rooms and their corridors are there at any size and with any seed.
std::vector<Pose> tour() {
  return walk_through({entrance,        {-1.5, 0, 9},   {-11.9, 0, 9}, {-15, 0, 5.9}, {-15, 0, -2.9}, {-11.9, 0, -6},
                       {-2, 0, -6},     {0.3, 0, -3.5}, {0.3, 0, 4.8}, {1.6, 0, 6},   {2.9, 0, 5.4},  {2.9, 0, 4.65},
                       {2.9, 4, -1.35}, {2.9, 4, -2.2}, {3.8, 4, -3},  {5, 4, -3},    {5.5, 4, -4},   {5.5, 4, -5.2},
                       {6.4, 4, -6},    {11.9, 4, -6},  {15, 4, -2.9}, {15, 4, 5.5}},
                      300);
}

std::vector<Prefab> light(std::vector<Room> rooms) {
  return {std::make_move_iterator(rooms.begin()), std::make_move_iterator(rooms.end())};
}

/// Signs hang outside the rooms' own nodes, because a mirrored room would turn their writing round.
void add_signs(GltfBuilder& gltf, const Palette& palette, const Layout& layout, const std::vector<Prefab>& rooms) {
  const NodeId root = gltf.add_node({.name = "signs"});
  std::vector<std::optional<MeshId>> meshes(rooms.size());
  for (const Layout::Site& site : layout.sites()) {
    for (const Placement& placement : rooms[site.kind].room().placements) {
      if (placement.only_for != Opening::door || placement.role != Role::shell) continue;
      const Spot bay = site.spot * placement.spot;
      if (layout.opening_at(bay) != Opening::door) continue;
      const std::size_t kind = layout.kind_behind(bay);
      const Room& behind = rooms[kind].room();
      if (!meshes[kind]) meshes[kind] = add_part(gltf, kit::sign(palette, add_sign(gltf, behind.name, behind.accent)));
      add_node(gltf, "sign_" + behind.name, {round(bay.position * 2.0f) / 2.0f, bay.yaw_degrees}, root, meshes[kind]);
    }
  }
}

}  // namespace

Sample make_station(int size, unsigned seed) {
  GltfBuilder gltf;
  const Palette palette = add_palette(gltf);
  std::vector<Prefab> rooms = light(design_rooms(palette)), corridors = light(design_corridors(palette));
  Random random(seed);
  const Layout layout(size, rooms.size(), corridors.size(), random);
  rooms.emplace(rooms.begin(), design_atrium(palette));

  const MeshId roof = add_part(gltf, kit::roof(palette, room_half_m));
  const MeshId plinth = add_part(gltf, kit::plinth(palette, vec2(room_half_m)));
  int number = 0;
  const auto build = [&](Prefab& prefab, const Spot& spot) {
    const NodeId node = add_node(gltf, prefab.room().name + "_" + std::to_string(number++), spot, {});
    prefab.build(gltf, node, [&](const Spot& bay) { return layout.opening_at(spot * bay); });
    return node;
  };
  for (const Layout::Site& site : layout.sites()) {
    const NodeId node = build(rooms[site.kind], site.spot);
    if (site.kind == 0) continue;
    if (site.roofed) add_node(gltf, "roof", {}, node, roof);
    if (site.spot.position.y == 0) add_node(gltf, "plinth", {}, node, plinth);
  }
  for (const Layout::Corridor& corridor : layout.corridors()) build(corridors[corridor.kind], corridor.spot);
  add_signs(gltf, palette, layout, rooms);
  add_landscape(gltf, palette, layout.min(), layout.max(), random);
  gltf.add_camera({.name = "entrance", .eye = entrance + vec3(0, eye_height_m, 0), .target = {0, 3.7, -3}});
  return {gltf.glb(), tour()};
}

}  // namespace sightline::samples
