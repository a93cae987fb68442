#include "samples/station/props.hpp"
#include "samples/station/rooms.hpp"

namespace sightline::samples {
namespace {

constexpr float nave_m = 4.5f;  // From the hall's axis to the edge of a gallery.
constexpr float eaves_m = 2 * storey_m;
constexpr float ridge_m = 11;
constexpr float bridge_z = -3;
constexpr float last_row_z = atrium_half_m.y - tile_m / 2;

/// The two halves of the hall mirror each other.
std::vector<Spot> both_sides(const std::vector<Spot>& east) { return each({{}, {.mirrored = true}}, east); }
std::vector<Spot> both_storeys(const std::vector<Spot>& lower) { return each({{}, {{0, storey_m, 0}}}, lower); }
std::vector<float> rows() { return spaced(-last_row_z, last_row_z, 9); }

/// The edge of a deck, with its balustrade. It faces the drop along +Z, and its origin is on the floor below.
Part deck_edge(const Palette& palette) {
  Part part{"balustrade"};
  part.block({-1.36, 3.45, -0.1}, {1.36, 4.14, 0.14}, palette.white, 0.04f);
  part.block({-1.35, 3.68, 0.1}, {1.35, 3.92, 0.16}, palette.orange);
  part.block({-1.2, 3.42, 0}, {1.2, 3.47, 0.06}, palette.warm.finish);
  part.add(quad({0, 4.58, 0.02}, {1.28, 0, 0}, {0, 0.38, 0}), palette.glass);
  part.block({-1.4, 5.02, -0.04}, {1.4, 5.08, 0.08}, palette.planks);
  for (const float x : {-0.45f, 0.45f}) part.pipe({x, 4.1, -0.01}, {x, 5.04, -0.01}, 0.018f, palette.dark);
  return part;
}

Part post(const Palette& palette) {
  Part part{"post"};
  part.block({-0.19, 3.38, -0.19}, {0.19, 4.2, 0.19}, palette.dark, 0.04f);
  part.block({-0.12, 4.15, -0.12}, {0.12, 5.14, 0.12}, palette.white, 0.03f);
  return part;
}

/// Climbs one storey along -Z in two tiles, and ends above its origin.
Part stairs(const Palette& palette) {
  constexpr int steps = 20;
  constexpr float run_m = 2 * tile_m, going_m = run_m / steps, rise_m = storey_m / steps;
  Part part{"stairs"};
  for (const float step : spaced(1, steps, steps)) {
    const float y = step * rise_m, z = run_m - step * going_m;
    part.block({-1.2, y - 0.06f, z}, {1.2, y, z + going_m + 0.03f}, palette.planks);
    part.block({-1.19, y - 0.3f, z + 0.01f}, {1.19, y - 0.05f, z + going_m - 0.02f}, palette.dark);
    part.add(quad({0, y - 0.09f, z + going_m - 0.01f}, {1.1, 0, 0}, {0, 0.016, 0}), palette.warm.finish);
  }
  for (const float along : spaced(0.1f, 0.9f, 4)) {
    part.lamps.push_back({{0, along * storey_m + 0.9f, (1 - along) * run_m + 0.5f}, 1.6f * palette.warm.light, 2.5});
  }
  part.block({-1.35, 3.45, -0.1}, {1.35, 3.97, 0.1}, palette.white);
  for (const float x : {-1.26f, 1.26f}) {
    const vec3 foot{x, 0, run_m + 0.15f}, head{x, storey_m - 0.05f, 0.1}, rail{0, 1.1, 0};
    part.beam(foot, head, {0.14, 0.55}, palette.orange);
    part.beam(foot + rail, head + rail, {0.1, 0.06}, palette.planks);
    for (const float along : spaced(0.02f, 0.98f, 7)) {
      part.pipe(mix(foot, head, along), mix(foot, head, along) + rail, 0.02f, palette.dark);
    }
    part.pipe(foot + 0.7f * rail, head + 0.7f * rail, 0.012f, palette.steel);
  }
  return part;
}

/// A frame that spans the nave and carries the galleries and the roof.
Part portal(const Palette& palette) {
  Part part{"portal", 0.5f};
  const auto ring = [](float grow_m, float z) {
    return upright(arch(4.2f + grow_m, 9.9f + grow_m, 2.4f + 0.6f * grow_m), z);
  };
  part.loft({{ring(0.6f, -0.26f)},
             {ring(0.6f, 0.26f), palette.white},
             {ring(0.14f, 0.26f), palette.white},
             {ring(0.09f, 0.21f), palette.daylight.finish},
             {ring(0, 0.14f), palette.dark},
             {ring(0, -0.14f), palette.dark},
             {ring(0.14f, -0.26f), palette.white},
             {ring(0.6f, -0.26f), palette.white}});
  for (const float side : {-1.0f, 1.0f}) {
    part.block({side * nave_m - 0.36f, -0.05, -0.32}, {side * nave_m + 0.36f, 0.6, 0.32}, palette.dark, 0.06f);
    part.beam({side * 4.6f, 7.3, 0}, {side * 6.2f, 9.05, 0}, {0.3, 0.25}, palette.white);
  }
  part.block({-4.4, 10.42, -0.15}, {4.4, 10.98, 0.15}, palette.white, 0.03f);
  return part;
}

/// Half of one tile of the roof, laid out like the bay beneath it.
Part vault(const Palette& palette) {
  Part part{"vault", 0.5f};
  part.extrude(tile_m / 2, {{wall_m - 0.1f, eaves_m - 0.1f},
                            {3, 10.625, palette.slats},
                            {4.5, 10.625, palette.panels},
                            {4.5, ridge_m, palette.orange}});
  part.add(quad({0, ridge_m - 0.05f, 6}, {1.5, 0, 0}, {0, 0, 1.5}), palette.glass);
  for (const float z : {5.5f, 7.0f}) part.block({-1.5, 10.85, z - 0.04f}, {1.5, 10.99, z + 0.04f}, palette.dark);
  part.beam({1.5, eaves_m - 0.15f, 0.45}, {1.5, 10.5, 3.05}, {0.2, 0.26}, palette.white);
  part.block({1.4, 10.8, 4.45}, {1.499, 11, 7.499}, palette.dark);
  part.lamps.push_back({{0, 9.3, 5.7}, 0.3f * palette.daylight.light, 16});
  return part;
}

Part roof(const Palette& palette) {
  Part part = kit::undivided("atrium_roof");
  Part half = kit::undivided("");
  half.extrude(atrium_half_m.y, {{4.52, ridge_m - 0.01f}, {3, ridge_m, palette.hull}, {0, eaves_m, palette.hull}});
  for (const Spot& side : both_sides({{{atrium_half_m.x, 0, 0}, 270}})) part.add(half, side);
  part.loft(
      {{{{-7.5, eaves_m, 13.5}, {7.5, eaves_m, 13.5}}}, {{{-4.5, ridge_m, 13.5}, {4.5, ridge_m, 13.5}}, palette.hull}});
  return part;
}

/// Closes the end opposite the window, above its bays.
Part gable(const Style& style) {
  Part part{"gable", 0.75f};
  part.loft({{{{-7.45, eaves_m - 0.05f, wall_m + 0.02f}, {7.45, eaves_m - 0.05f, wall_m + 0.02f}}},
             {{{-4.45, ridge_m, wall_m + 0.02f}, {4.45, ridge_m, wall_m + 0.02f}}, style.wall}});
  return part;
}

Outline end_outline() { return octagon({0, ridge_m / 2}, {atrium_half_m.x, ridge_m / 2}, 0, ridge_m - eaves_m); }
Outline great_window_outline(float grow_m) {
  return octagon({0, 4.95}, vec2(3.8, 4.4) + grow_m, 0.6f + 0.6f * grow_m, 2.1f + 0.6f * grow_m);
}

Part great_window(const Palette& palette, const Style& style) {
  Part part{"great_window", 0.6f};
  part.loft({{upright(end_outline(), wall_m)},
             {upright(great_window_outline(0.35f), wall_m), style.wall},
             {upright(great_window_outline(0.3f), 0.6f), palette.orange},
             {upright(great_window_outline(0.08f), 0.6f), palette.orange},
             {upright(great_window_outline(0), 0.5f), palette.dark},
             {upright(great_window_outline(0), -0.15f), palette.dark},
             {upright(great_window_outline(0.3f), 0.02f), palette.orange}});
  part.loft({{upright(great_window_outline(0.05f), 0.15f)}, {upright(octagon({0, 4.95}, {}), 0.15f), palette.glass}});
  for (const float x : {-1.7f, 1.7f}) part.block({x - 0.05f, 0.5, 0.05}, {x + 0.05f, 9.4, 0.3}, palette.dark);
  for (const float y : {3.8f, 7.2f}) part.block({-3.85, y - 0.04f, 0.07}, {3.85, y + 0.04f, 0.27}, palette.dark);
  for (const float y : {2.0f, 6.5f}) part.lamps.push_back({{0, y, 1.5}, 2.5f * palette.warm.light, 12});
  part.lamps.push_back({{1.2, 8.5, 21}, 3.2f * palette.warm.light, 20});  // Sunlight from the far end of the skylight.
  return part;
}

/// A tile of the hall's axis, between two lines of light that lead the eye to the window.
Part aisle(const Palette& palette) {
  Part part = kit::floor(palette.stone.tinted(0xF4ECE0));
  for (const float x : {-0.95f, 0.95f}) {
    part.block({x - 0.05f, -0.02, -1.5}, {x + 0.05f, 0.006, 1.5}, palette.dark, 0.004f);
    part.block({x - 0.015f, -0.01, -1.2}, {x + 0.015f, 0.012, 1.2}, palette.cyan.finish, 0.004f);
    for (const float z : {-0.75f, 0.0f, 0.75f}) part.lamps.push_back({{x, 0.25, z}, 0.7f * palette.cyan.light, 1});
  }
  return part;
}

void place_shell(Room& room, const Palette& p, const Style& style) {
  std::vector<Spot> walls{{{3, 0, atrium_half_m.y}, 180}, {{6, 0, atrium_half_m.y}, 180}}, ports, ribs, vaults;
  for (const float z : rows()) {
    const Spot bay{{atrium_half_m.x, 0, z}, 270};
    (z == -6 || z == 9 ? ports : walls).push_back(bay);
    vaults.push_back(bay);
    if (z < last_row_z) ribs.push_back(bay * Spot{{tile_m / 2, 0, 0}});
    room.place(aisle(p), {{{0, 0, z}}}, Role::shell);
    room.place(kit::floor(p.stone.tinted(0x8494A4)), both_sides({{{3, 0, z}}, {{6, 0, z}}}), Role::shell);
  }
  for (const float x : {1.5f, 4.5f}) ribs.push_back({{x, 0, atrium_half_m.y}, 180});
  ports = both_sides(ports);
  ports.push_back({{0, 0, atrium_half_m.y}, 180});

  room.place_walls(p, style, both_storeys(both_sides(walls)));
  room.place_ports(p, style, props::wall_screen(p, 0, 2), both_storeys(ports));
  room.place(kit::rib(p, style), both_sides(ribs));
  room.place(kit::pilaster(p, style), each({{{0, storey_m, 0}}}, both_sides(ribs)));
  room.place(kit::corner_column(p, style), both_storeys(both_sides({{{atrium_half_m.x, 0, atrium_half_m.y}, 180},
                                                                    {{atrium_half_m.x, 0, -atrium_half_m.y}, 270}})));
  room.place(vault(p), both_sides(vaults), Role::shell);
  room.place(gable(style), {{{0, 0, atrium_half_m.y}, 180}}, Role::shell);
  room.place(great_window(p, style), {{{0, 0, -atrium_half_m.y}}}, Role::shell);

  Part outside = roof(p);
  outside.loft(
      {{upright(great_window_outline(0.15f), -atrium_half_m.y)}, {upright(end_outline(), -atrium_half_m.y), p.hull}});
  outside.add(kit::plinth(p, atrium_half_m), {});
  room.place(std::move(outside), {{}}, Role::outside);
}

/// A gallery runs round three sides. Stairs lead up to a bridge across the nave.
void place_galleries(Room& room, const Palette& p, const Style& style) {
  std::vector<Spot> edges, posts;
  const auto place_deck = [&](float x, float z, bool with_lamp) {
    room.place(kit::floor(p.planks), {{{x, storey_m, z}}});
    room.place(kit::ceiling(p, style, with_lamp), {{{x, 0, z}}});
  };
  for (const float z : rows()) {
    for (const float x : {-6.0f, 6.0f}) place_deck(x, z, static_cast<int>(z) % 2 != 0);
    if (z == last_row_z) continue;
    if (z != bridge_z) edges.push_back({{nave_m, 0, z}, 270});
    posts.push_back({{nave_m, 0, z + tile_m / 2}});
  }
  posts.push_back({{nave_m, 0, wall_m - atrium_half_m.y + 0.1f}});
  edges = both_sides(edges);
  for (const float x : {-3.0f, 0.0f, 3.0f}) {
    for (const float z : {bridge_z, last_row_z}) {
      place_deck(x, z, x == 0);
      edges.push_back({{x, 0, z - tile_m / 2}, 180});
    }
    if (x < 3) edges.push_back({{x, 0, bridge_z + tile_m / 2}});
  }
  for (const float z : {bridge_z - 1.5f, bridge_z + 1.5f, last_row_z - 1.5f}) posts.push_back({{1.5, 0, z}});
  room.place(deck_edge(p), edges);
  room.place(post(p), both_sides(posts));
  room.place(stairs(p), {{{2.9, 0, bridge_z + tile_m / 2}}});
  room.place(portal(p), {{{0, 0, -10.5}}, {{0, 0, -4.5}}, {{0, 0, 1.5}}, {{0, 0, 7.5}}});
}

void furnish(Room& room, const Palette& p) {
  Random random(7);
  room.place(props::planter(p, {1.15, 2.4}, random), {{{-2.75, 0, 3.2}}});
  room.place(props::tree(p, 5, 0xFFA838, random), {{{-2.75, 0.45, 2.6}}});
  room.place(props::planter(p, {1, 1.2}, random), both_sides({{{2.9, 0, -10.5}}}));
  room.place(props::tree(p, 3.2f, colors::leaf, random), both_sides({{{2.9, 0.45, -10.5}}}));
  room.place(props::projector(p, 0.45f, 0.9f), {{{0, storey_m, bridge_z}}});
  room.place(props::globe(p, 1.4f), {{{0, 7.2, bridge_z + 0.6f}}});
  room.place(props::bench(p), {{{-1.25, 0, 3.2}, 90}, {{0, 0, -12.3}}});
  room.place(props::potted_fern(p, random),
             both_storeys(both_sides({{{6.4, 0, 5.2}}, {{6.45, 0, -3.9}}, {{6.3, 0, -12.2}}})));
  room.place(props::sofa(p, colors::orange), both_sides({{{7.02, 0, 3}, 270}, {{7.02, 0, -9}, 270}}));
  int screen = 0;
  for (const Spot& wall : both_storeys(
           both_sides({{{7.07, 0, 3}, 270}, {{7.07, 0, 0}, 270}, {{7.07, 0, -3}, 270}, {{7.07, 0, -9}, 270}}))) {
    room.place(props::wall_screen(p, screen + screen / 2, 1.9f), {wall});
    ++screen;
  }
  room.place(props::planter(p, {0.62, 1.2}, random), both_sides({{{6.35, 0, 0}}}));
  room.place(props::ivy(p, random), both_sides({{{4.36, 4.1, 6}, 270}, {{4.36, 4.1, -9}, 270}}));
  room.place(props::ivy(p, random), {{{-3, 4.1, -1.36}}, {{-4.36, 4.1, 0}, 90}});

  Part banner{"banner"};
  banner.add(quad({0, -1.35, 0}, {0.45, 0, 0}, {0, 1.35, 0}), p.banner);
  banner.pipe({-0.5, 0, 0}, {1.05, 0, 0}, 0.025f, p.dark);
  room.place(std::move(banner), both_sides({{{3.45, 7.9, 1.5}}, {{3.45, 7.9, -4.5}}, {{3.45, 7.9, -10.5}}}));
}

}  // namespace

Room design_atrium(const Palette& p) {
  const Style style{p.stone, p.slats, p.panels.tinted(0x5AA4AE), p.slats, colors::orange, p.warm, 0.6f};
  const vec2 inner = atrium_half_m - wall_m;
  Room room{"ATRIUM", style.accent, {{-inner.x, 0, -inner.y}, {inner.x, ridge_m, inner.y}, {0.08, 0.14, 0.24}}};
  place_shell(room, p, style);
  place_galleries(room, p, style);
  furnish(room, p);
  return room;
}

}  // namespace sightline::samples
