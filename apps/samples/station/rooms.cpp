#include "samples/station/rooms.hpp"

#include "samples/station/props.hpp"

namespace sightline::samples {
namespace {

/// Where furniture stands against the walls, on either side of the ports.
constexpr float back_m = room_half_m - wall_m - 0.09f;
constexpr Spot north_west{{-2.68, 0, -back_m}}, north_east{{2.68, 0, -back_m}};
constexpr Spot south_west{{-2.68, 0, back_m}, 180}, south_east{{2.68, 0, back_m}, 180};
constexpr Spot west_north{{-back_m, 0, -2.5}, 90}, west_south{{-back_m, 0, 2.5}, 90};
constexpr Spot east_north{{back_m, 0, -2.5}, 270}, east_south{{back_m, 0, 2.5}, 270};

Room empty_room(const Palette& palette, const char* name, const Style& style, vec3 ambient, int screen) {
  const float inner_m = room_half_m - wall_m;
  Room room{name, style.accent, {{-inner_m, 0, -inner_m}, {inner_m, ceiling_m, inner_m}, ambient}};
  const std::vector<Spot> sides{{.yaw_degrees = 0}, {.yaw_degrees = 90}, {.yaw_degrees = 180}, {.yaw_degrees = 270}};
  for (const float z : {-tile_m, 0.0f, tile_m}) {
    for (const float x : {-tile_m, 0.0f, tile_m}) {
      room.place(kit::floor(style.floor), {{{x, 0, z}}}, Role::shell);
      room.place(kit::ceiling(palette, style, x == 0 && z == 0), {{{x, 0, z}}}, Role::shell);
    }
  }
  room.place_walls(palette, style, each(sides, {{{-tile_m, 0, -room_half_m}}, {{tile_m, 0, -room_half_m}}}));
  room.place_ports(palette, style, props::wall_screen(palette, screen, 2), each(sides, {{{0, 0, -room_half_m}}}));
  room.place(kit::rib(palette, style), each(sides, {{{-1.5, 0, -room_half_m}}, {{1.5, 0, -room_half_m}}}));
  room.place(kit::corner_column(palette, style), each(sides, {{{-room_half_m, 0, -room_half_m}}}));

  Part girders{"girders"};
  for (const float offset : {-1.5f, 1.5f}) {
    girders.block({offset - 0.1f, 3.42, -3.6}, {offset + 0.1f, 3.65, 3.6}, palette.white, 0.03f);
    girders.block({-3.6, 3.46, offset - 0.1f}, {3.6, 3.64, offset + 0.1f}, palette.white, 0.03f);
  }
  girders.lamps.push_back({{0, 1.8, 0}, 0.9f * style.brightness * style.lamps.light, 8});  // Light off the floor.
  room.place(std::move(girders), {{}});
  return room;
}

Room laboratory(const Palette& p, Random& random) {
  const Style style{
      p.hexagons.tinted(0xB8C8CC), p.ceramic.tinted(colors::teal), p.panels, p.perforated, colors::teal, p.daylight};
  Room room = empty_room(p, "LAB", style, {0.2, 0.25, 0.28}, 0);
  room.place(props::counter(p, random), {north_west, south_east});
  room.place(props::console(p, 0), {north_east, south_west});
  room.place(props::specimen_tank(p), {{{-0.45, 0, -0.45}}, {{0.45, 0, 0.45}}});
  room.place(props::wall_screen(p, 3, 1.2f), {west_north, east_south});
  return room;
}

Room garden(const Palette& p, Random& random) {
  const Style style{p.studs.tinted(0x8A968C),
                    p.corrugated.tinted(colors::green),
                    p.ceramic,
                    p.perforated,
                    colors::green,
                    p.daylight,
                    0.9f};
  Room room = empty_room(p, "GARDEN", style, {0.2, 0.24, 0.2}, 3);
  room.place(props::grow_rack(p, random), {north_west, north_east, south_west, south_east});
  room.place(props::planter(p, {1.1, 1.1}, random), {{}});
  room.place(props::tree(p, 2.6f, colors::leaf, random), {{{0, 0.45, 0}}});
  room.place(props::ivy(p, random), each({west_north, west_south, east_north, east_south}, {{{0, 2.6, -0.08}}}));
  return room;
}

Room reactor_room(const Palette& p) {
  const Style style{p.tread.tinted(0x8C9098),
                    p.hazard,
                    p.corrugated.tinted(0x9098A4),
                    p.louvres.tinted(0x9098A4),
                    colors::yellow,
                    p.daylight,
                    0.45f};
  Room room = empty_room(p, "REACTOR", style, {0.12, 0.14, 0.2}, 2);
  room.place(props::reactor(p), {{}});
  room.place(props::pipework(p, colors::red), {north_west, south_east, west_north, west_south, east_north, east_south});
  room.place(props::console(p, 2), {north_east});
  room.place(props::barrel(p, colors::yellow), each({south_west}, {{{0.3, 0, 0.5}}, {{-0.4, 0, 0.4}}}));
  return room;
}

Room cargo_hold(const Palette& p, Random& random) {
  const Style style{p.concrete.tinted(0xB0ACA4),   p.tread.tinted(0x9098A0), p.corrugated.tinted(0xC8CCD0),
                    p.corrugated.tinted(0x9098A4), colors::yellow,           p.warm};
  Room room = empty_room(p, "CARGO", style, {0.18, 0.18, 0.2}, 2);
  room.place(props::shelves(p, random), {north_west, north_east, south_west});
  room.place(props::crate(p, {1.5, 1, 0.9}, colors::teal), {{{0, 0, -0.5}, 4}, {{2.7, 0, 3.4}, -5}});
  room.place(props::crate(p, {0.9, 0.8, 0.9}, colors::orange),
             {{{-0.35, 0, 0.55}, -12}, {{0.15, 1, -0.48}, 20}, {{2.8, 1, 3.4}, 8}});
  room.place(props::barrel(p, colors::red), {{{0.65, 0, 0.45}}, {{3.5, 0, 2.3}}, {{-3.5, 0, -2.3}}});
  return room;
}

Room server_room(const Palette& p) {
  const Style style{p.perforated.tinted(0x8894A8),
                    p.louvres.tinted(0x8894A8),
                    p.hexagons.tinted(0x7888A8),
                    p.perforated.tinted(0x8894A8),
                    colors::blue,
                    p.daylight,
                    0.5f};
  Room room = empty_room(p, "DATA", style, {0.1, 0.13, 0.24}, 3);
  room.place(props::server_racks(p), {north_west, north_east, south_west, south_east});
  room.place(props::mainframe(p), {{}});
  room.place(props::wall_screen(p, 2, 1.1f), {west_south, east_north});
  return room;
}

Room canteen(const Palette& p, Random& random) {
  const Style style{p.planks, p.ceramic.tinted(colors::red), p.panels.tinted(0xFFF0DC), p.slats, colors::orange, p.warm,
                    1.1f};
  Room room = empty_room(p, "CANTEEN", style, {0.26, 0.22, 0.18}, 0);
  room.place(props::dining_table(p), {{.yaw_degrees = 20}});
  room.place(props::counter(p, random), {north_west, north_east});
  room.place(props::sofa(p, colors::teal), {south_west, south_east});
  room.place(props::potted_fern(p, random), {{{-3.5, 0, 2.3}}, {{3.5, 0, 2.3}}});
  return room;
}

Room quarters(const Palette& p, Random& random) {
  const Style style{
      p.carpet.tinted(0x6A8494), p.slats, p.quilted.tinted(0xF0E4D0), p.perforated, colors::red, p.warm, 0.8f};
  Room room = empty_room(p, "CREW", style, {0.2, 0.18, 0.18}, 1);
  room.place(props::bunks(p), {north_west, north_east, south_west});
  room.place(props::lockers(p, colors::red), {south_east});
  room.place(props::sofa(p, colors::yellow), {{{0, 0, -1.05}}});
  room.place(props::bench(p), {{{0, 0, 0.6}}});
  room.place(props::potted_fern(p, random), {{{3.5, 0, 2.5}}});
  return room;
}

Room control_room(const Palette& p) {
  const Style style{p.carpet.tinted(0x566478),
                    p.louvres.tinted(0x8894A8),
                    p.panels.tinted(0x98A8BC),
                    p.hexagons.tinted(0x8894A8),
                    colors::orange,
                    p.daylight,
                    0.55f};
  Room room = empty_room(p, "CONTROL", style, {0.13, 0.16, 0.22}, 1);
  room.place(props::projector(p, 1.1f, 0.85f), {{}});
  room.place(props::globe(p, 0.5f), {{{0, 1.65, 0}}});
  room.place(props::console(p, 0), {north_west, south_east});
  room.place(props::console(p, 2), {north_east, south_west});
  room.place(props::wall_screen(p, 0, 1.5f), {north_west, south_east, west_south, east_north});
  room.place(props::wall_screen(p, 1, 1.5f), {north_east, south_west});
  return room;
}

Room corridor(const Palette& palette, const Style& style) {
  // The interior reaches past the tile's ends, where the corridor goes on.
  Room room{"corridor", style.accent, {{-tile_m, 0, -1.35}, {tile_m, 3.05, 1.35}, {0.18, 0.2, 0.24}}};
  room.place(kit::corridor(palette, style), {{}}, Role::shell);
  room.place(kit::corridor_hull(palette), {{}}, Role::outside);
  return room;
}

}  // namespace

std::vector<Room> design_rooms(const Palette& palette) {
  Random random(1);
  return {laboratory(palette, random), garden(palette, random),  reactor_room(palette),     cargo_hold(palette, random),
          server_room(palette),        canteen(palette, random), quarters(palette, random), control_room(palette)};
}

std::vector<Room> design_corridors(const Palette& p) {
  return {corridor(p, {p.tread.tinted(0x9098A0), p.louvres.tinted(0xA8B0B8), p.panels, p.perforated, colors::orange,
                       p.daylight}),
          corridor(p, {p.studs.tinted(0x788088), p.corrugated.tinted(colors::teal), p.quilted, p.perforated,
                       colors::teal, p.warm})};
}

}  // namespace sightline::samples
