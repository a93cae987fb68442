#include "samples/station/kit.hpp"

namespace sightline::samples::kit {
namespace {

constexpr float half_tile_m = tile_m / 2;
constexpr float dado_m = 1.1f;  // Where the wainscot ends.
constexpr float cove_m = 3.1f;  // Where the wall starts to lean in.

/// The clear opening of a door or window, grown on all sides.
Outline door_outline(float grow_m) { return arch(0.95f + grow_m, 2.6f + grow_m, 0.42f + 0.6f * grow_m); }
Outline window_outline(float grow_m) { return octagon({0, 2.02}, vec2(1.05, 0.68) + grow_m, 0.3f + 0.6f * grow_m); }

void add_wainscot(Part& part, const Palette& palette, const Style& style) {
  const Finish accent = palette.paint.tinted(style.accent);
  part.extrude(half_tile_m, {{0.46, 0},
                             {0.46, 0.14, palette.dark},
                             {0.41, 0.18, palette.dark},
                             {0.41, 0.96, style.wainscot},
                             {0.45, 0.99, accent},
                             {0.45, 1.06, accent},
                             {wall_m, dado_m, accent}});
}

void add_cove(Part& part, const Palette& palette, const Style& style) {
  part.extrude(half_tile_m, {{wall_m - 0.05f, cove_m - 0.01f},
                             {0.56, cove_m, palette.dark},
                             {0.58, 3.2, palette.dark},
                             {0.95, ceiling_m + 0.02f, palette.white},
                             {wall_m, storey_m, palette.white}});
  part.block({-0.8, 3.06, 0.44}, {0.8, 3.12, 0.52}, style.lamps.finish);
  part.lamps.push_back({{0, 2.75, 0.95}, 3.0f * style.brightness * style.lamps.light, 3});
}

void add_door(Part& part, const Palette& palette, const Style& style) {
  const Finish accent = palette.paint.tinted(style.accent);
  part.loft({{upright(arch(half_tile_m, cove_m), wall_m)},
             {upright(door_outline(0.28f), wall_m), style.wall},
             {upright(door_outline(0.24f), 0.54f), accent},
             {upright(door_outline(0.08f), 0.54f), accent},
             {upright(door_outline(0), 0.44f), palette.dark},
             {upright(door_outline(0), 0.24f), palette.dark},
             {upright(door_outline(0), 0.19f), palette.cyan.finish},
             {upright(door_outline(0), -0.06f), palette.dark},
             {upright(door_outline(0.3f), -0.1f), accent}});
  part.block({-1, -0.02, 0.02}, {1, 0.015, 0.42}, palette.hazard, 0.01f);
}

void add_window(Part& part, const Palette& palette, const Style& style) {
  part.loft({{upright(octagon({0, (dado_m + cove_m) / 2}, {half_tile_m, (cove_m - dado_m) / 2}), wall_m)},
             {upright(window_outline(0.16f), wall_m), style.wall},
             {upright(window_outline(0.13f), 0.47f), palette.dark},
             {upright(window_outline(0.05f), 0.47f), palette.dark},
             {upright(window_outline(0), 0.4f), palette.white},
             {upright(window_outline(0), -0.08f), palette.white},
             {upright(window_outline(0.14f), -0.08f), palette.orange},
             {upright(window_outline(0.18f), 0.02f), palette.orange}});
  part.add(quad({0, 2.02, 0.12}, {1.1, 0, 0}, {0, 0.72, 0}), palette.glass);
  for (const float x : {-0.45f, 0.45f}) part.block({x - 0.02f, 1.3, 0.08}, {x + 0.02f, 2.74, 0.17}, palette.dark);
}

/// One wall of a corridor, up to the middle of its ceiling, and half of the rib at one end.
Part corridor_side(const Palette& palette, const Style& style) {
  Part part;
  const Finish accent = palette.paint.tinted(style.accent);
  part.extrude(half_tile_m, {{-1.15, 0},
                             {-1.35, 0.3, palette.dark},
                             {-1.35, 1, style.wainscot},
                             {-1.35, 1.14, accent},
                             {-1.35, 2.35, style.wall},
                             {-0.7, 3.05, palette.dark},
                             {0, 3.05, style.ceiling}});
  part.pipe({-1.5, 2.42, -1.16}, {1.5, 2.42, -1.16}, 0.07f, accent);
  part.pipe({-1.5, 2.62, -0.99}, {1.5, 2.62, -0.99}, 0.05f, palette.steel);
  part.pipe({-1.5, 2.77, -0.87}, {1.5, 2.77, -0.87}, 0.035f, palette.white);
  part.block({-0.5, 0.34, -1.37}, {0.5, 0.38, -1.32}, palette.cyan.finish);
  part.lamps.push_back({{0, 0.35, -1.05}, 0.9f * palette.cyan.light, 1.5});

  Part end_rib;
  end_rib.loft({{upright(arch(1.4, 3.1, 0.7), 0.22f)},
                {upright(arch(1.17, 2.87, 0.58), 0.2f), palette.white},
                {upright(arch(1.12, 2.82, 0.55), 0.14f), palette.white},
                {upright(arch(1.12, 2.82, 0.55), 0), palette.dark}});
  part.add(end_rib, {{-half_tile_m, 0, 0}, 90});
  return part;
}

}  // namespace

Part undivided(const char* name) { return {.name = name, .max_edge_m = 1000}; }

Part floor(const Finish& finish) {
  Part part{"floor"};
  part.sheet({0, 0, 0}, {half_tile_m, 0, 0}, {0, 0, -half_tile_m}, finish);
  return part;
}

Part ceiling(const Palette& palette, const Style& style, bool with_lamp) {
  Part part{"ceiling"};
  if (!with_lamp) {
    part.sheet({0, ceiling_m, 0}, {half_tile_m, 0, 0}, {0, 0, half_tile_m}, style.ceiling);
    return part;
  }
  const auto ring = [](float half_m, float drop_m) {
    return overhead(octagon({}, vec2(half_m), 0.45f * half_m), ceiling_m - drop_m);
  };
  part.loft({{overhead(octagon({}, vec2(half_tile_m)), ceiling_m)},
             {ring(0.72f, 0), style.ceiling},
             {ring(0.64f, 0.12f), palette.dark},
             {ring(0.56f, 0.12f), palette.dark},
             {ring(0.42f, 0.14f), style.lamps.finish},
             {ring(0, 0.14f), palette.dark}});
  part.lamps.push_back({{0, ceiling_m - 0.6f, 0}, 3.2f * style.brightness * style.lamps.light, 6});
  return part;
}

Part bay(const Palette& palette, const Style& style, Opening opening) {
  Part part{opening == Opening::door ? "doorway" : opening == Opening::window ? "window" : "wall"};
  add_cove(part, palette, style);
  if (opening != Opening::door) add_wainscot(part, palette, style);
  switch (opening) {
    case Opening::none:
      part.extrude(half_tile_m, {{wall_m, dado_m}, {wall_m, cove_m, style.wall}});
      break;
    case Opening::door:
      add_door(part, palette, style);
      break;
    case Opening::window:
      add_window(part, palette, style);
      break;
  }
  return part;
}

Part pilaster(const Palette& palette, const Style& style) {
  Part part{"pilaster"};
  part.block({-0.14, 0.3, 0.2}, {0.14, 3.96, 0.62}, palette.white, 0.04f);
  part.block({-0.17, -0.05, 0.18}, {0.17, 0.4, 0.67}, palette.dark, 0.04f);
  part.block({-0.155, 0.96, 0.19}, {0.155, 1.1, 0.64}, palette.paint.tinted(style.accent), 0.02f);
  return part;
}

Part rib(const Palette& palette, const Style& style) {
  Part part = pilaster(palette, style);
  part.beam({0, 2.8, 0.48}, {0, 3.66, 1.18}, {0.22, 0.22}, palette.white);
  return part;
}

Part corner_column(const Palette& palette, const Style& style) {
  Part part{"column"};
  const auto ring = [](float half_m, float y) { return level(octagon({0.47, -0.47}, vec2(half_m), 0.22f), y); };
  part.loft({{ring(0.4f, 0)},
             {ring(0.4f, 0.36f), palette.dark},
             {ring(0.35f, 0.42f), palette.dark},
             {ring(0.35f, 0.96f), palette.white},
             {ring(0.35f, dado_m), palette.paint.tinted(style.accent)},
             {ring(0.35f, 3.98f), palette.white}});
  return part;
}

Part sign(const Palette& palette, const Finish& face) {
  Part part = undivided("sign");
  part.block({-0.9, 2.88, 0.53}, {0.9, 3.22, 0.72}, palette.paint.tinted(colors::ink), 0.02f);
  part.add(quad({0, 3.05, 0.73}, {0.84, 0, 0}, {0, 0.14, 0}), face);
  return part;
}

Part corridor(const Palette& palette, const Style& style) {
  Part part{"corridor"};
  const Part side = corridor_side(palette, style);
  for (const float yaw : {0.0f, 180.0f}) part.add(side, {.yaw_degrees = yaw});

  const vec2 trench{1.2, 0.4};
  part.loft({{level(octagon({}, vec2(half_tile_m)), 0)},
             {level(octagon({}, trench + 0.06f), 0), style.floor},
             {level(octagon({}, trench), 0), palette.steel},
             {level(octagon({}, trench), -0.2f), palette.dark},
             {level(octagon({}, {trench.x, 0}), -0.2f), palette.dark}});
  part.sheet({0, -0.01, 0}, {trench.x, 0, 0}, {0, 0, -trench.y}, palette.grate.tinted(0x9098A0));
  part.pipe({-1.25, -0.14, 0}, {1.25, -0.14, 0}, 0.025f, palette.amber.finish);
  for (const float z : {-0.22f, 0.22f}) part.pipe({-1.25, -0.13, z}, {1.25, -0.13, z}, 0.06f, palette.steel);

  part.block({-0.8, 2.97, -0.2}, {0.8, 3.1, 0.2}, palette.dark, 0.03f);
  part.block({-0.72, 2.94, -0.12}, {0.72, 3, 0.12}, style.lamps.finish);
  part.lamps.push_back({{0, 2.4, 0}, 2.6f * style.brightness * style.lamps.light, 4});
  return part;
}

Part hull(const Palette& palette, Opening opening) {
  Part part = undivided("hull");
  if (opening == Opening::door) {
    part.loft({{upright(door_outline(0.1f), 0)}, {upright(arch(half_tile_m, storey_m), 0), palette.hull}});
  } else if (opening == Opening::window) {
    part.loft({{upright(window_outline(0.08f), 0)},
               {upright(octagon({0, storey_m / 2}, {half_tile_m, storey_m / 2}), 0), palette.hull}});
  } else {
    part.extrude(half_tile_m, {{0, storey_m}, {0, 0, palette.hull}});
  }
  return part;
}

Part corridor_hull(const Palette& palette) {
  Part part = undivided("corridor_hull");
  const Finish skin = palette.corrugated.tinted(0xC8C4BC);
  part.extrude(half_tile_m, {{1.5, ground_m},
                             {1.5, 2.5, skin},
                             {0.7, 3.35, skin},
                             {-0.7, 3.35, skin},
                             {-1.5, 2.5, skin},
                             {-1.5, ground_m, skin},
                             {1.5, ground_m, skin}});
  return part;
}

Part roof(const Palette& palette, float half_size_m) {
  Part part = undivided("roof");
  const auto ring = [&](float grow_m, float y) { return level(octagon({}, vec2(half_size_m + grow_m)), y); };
  part.loft({{ring(-0.1f, 3.7f)},
             {ring(0.2f, 3.8f), palette.orange},
             {ring(0.2f, 4.15f), palette.orange},
             {ring(-0.6f, 4.7f), palette.hull},
             {ring(-half_size_m, 4.7f), palette.hull}});
  for (const float z : {-2.0f, 1.0f}) part.beam({0, 4.7, z + 1.4f}, {0, 5.8, z}, {6, 0.08}, palette.solar);
  return part;
}

Part plinth(const Palette& palette, vec2 half_size_m) {
  Part part = undivided("plinth");
  part.loft({{level(octagon({}, half_size_m + 0.4f), ground_m - 0.1f)},
             {level(octagon({}, half_size_m - 0.05f), -0.005f), palette.concrete.tinted(0xA8A098)}});
  return part;
}

}  // namespace sightline::samples::kit
