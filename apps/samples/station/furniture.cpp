#include <glm/ext/matrix_transform.hpp>

#include "samples/station/props.hpp"

namespace sightline::samples::props {
namespace {

constexpr std::array cargo_colors{colors::orange, colors::teal, colors::ivory, colors::yellow, colors::slate};

/// A hoop with a rectangular section.
Outline hoop(float inner_m, float outer_m, float bottom_m, float top_m) {
  return {{inner_m, bottom_m}, {outer_m, bottom_m}, {outer_m, bottom_m},
          {outer_m, top_m},    {outer_m, top_m},    {inner_m, top_m}};
}

void add_monitor(Part& part, const Palette& palette, int screen, vec3 center, float width_m) {
  const vec3 half{width_m / 2, width_m / 3.2f, 0};
  part.block(center - half - vec3(0.035, 0.035, 0.07), center + half + vec3(0.035, 0.035, -0.008),
             palette.paint.tinted(colors::ink));
  part.add(quad(center, {half.x, 0, 0}, {0, half.y, 0}), palette.screens[screen % palette.screens.size()]);
  part.lamps.push_back({center + vec3(0, 0, 0.4), 0.6f * palette.cyan.light, 1 + width_m});
}

}  // namespace

Part crate(const Palette& palette, vec3 size_m, std::uint32_t color) {
  Part part{"crate"};
  const float x = size_m.x / 2, y = size_m.y, z = size_m.z / 2;
  part.block({0.03f - x, 0.02, 0.03f - z}, {x - 0.03f, y - 0.02f, z - 0.03f}, palette.corrugated.tinted(color), 0.03f);
  part.block({-x, 0, -z}, {x, 0.14f * y, z}, palette.dark, 0.025f);
  part.block({-x, 0.84f * y, -z}, {x, y, z}, palette.paint.tinted(color), 0.025f);
  part.block({-0.3f * x, 0.62f * y, -z - 0.01f}, {0.3f * x, 0.9f * y, z + 0.01f}, palette.dark);
  return part;
}

Part barrel(const Palette& palette, std::uint32_t color) {
  Part part{"barrel"};
  part.turn({}, {{0.29, 0}, {0.29, 0.45}, {0.29, 0.88}, {0.29, 0.88}, {0, 0.88}}, palette.paint.tinted(color), 16);
  for (const float y : {0.0f, 0.42f, 0.86f}) part.turn({}, hoop(0.27f, 0.31f, y, y + 0.06f), palette.dark, 16);
  return part;
}

Part chair(const Palette& palette, std::uint32_t color) {
  Part part{"chair"};
  part.turn({}, {{0.28, 0}, {0.26, 0.03}, {0.04, 0.08}, {0.035, 0.42}}, palette.steel, 12);
  part.block({-0.25, 0.41, -0.24}, {0.25, 0.51, 0.26}, palette.fabric.tinted(color), 0.04f);
  part.beam({0, 0.56, -0.25}, {0, 1.1, -0.34}, {0.46, 0.08}, palette.fabric.tinted(color));
  part.beam({0, 0.42, -0.27}, {0, 0.9, -0.36}, {0.1, 0.04}, palette.steel);
  return part;
}

Part bench(const Palette& palette) {
  Part part{"bench"};
  for (const float z : {-0.17f, 0.0f, 0.17f}) part.block({-1, 0.4, z - 0.075f}, {1, 0.46, z + 0.075f}, palette.planks);
  for (const float x : {-0.75f, 0.75f}) part.block({x - 0.05f, 0, -0.22}, {x + 0.05f, 0.41, 0.22}, palette.dark);
  return part;
}

Part dining_table(const Palette& palette) {
  Part part{"table"};
  part.turn({}, {{0.35, 0}, {0.08, 0.08}, {0.06, 0.72}}, palette.dark);
  part.turn({}, hoop(0, 0.62f, 0.71f, 0.76f), palette.white, 24);
  for (const float yaw : {0.0f, 90.0f, 180.0f, 270.0f}) {
    const Spot side{.yaw_degrees = yaw};
    part.add(chair(palette, colors::orange), side * Spot{{0, 0, -0.85}});
    part.turn(side * vec3(0.1, 0.76, 0.4), {{0.04, 0}, {0.08, 0.06}, {0.08, 0.06}, {0, 0.04}},
              palette.paint.tinted(colors::teal), 10);
  }
  return part;
}

Part specimen_tank(const Palette& palette) {
  Part part{"tank"};
  part.turn({}, {{0.55, 0}, {0.55, 0.5}, {0.55, 0.5}, {0.46, 0.62}, {0.46, 0.62}, {0, 0.62}}, palette.white);
  part.turn({}, {{0, 2.2}, {0.46, 2.2}, {0.46, 2.2}, {0.55, 2.3}, {0.55, 2.5}, {0.2, 2.75}, {0.12, 3.6}},
            palette.white);
  part.turn({}, {{0.43, 0.62}, {0.43, 2.2}}, palette.glass);
  for (const float y : {0.61f, 2.17f}) part.turn({}, hoop(0.3f, 0.45f, y, y + 0.04f), palette.lime.finish);
  Random random(1);
  part.add(tree(palette, 1.1f, 0xB8F0A0, random), {{0, 0.62, 0}});
  part.lamps.push_back({{0, 1.4, 0}, 1.6f * palette.lime.light, 3});
  return part;
}

Part reactor(const Palette& palette) {
  Part part{"reactor"};
  part.turn({}, hoop(0, 1.35f, 0, 0.1f), palette.hazard, 32);
  part.turn({}, {{1.1, 0.1}, {1.1, 0.45}, {1.1, 0.45}, {0.7, 0.8}, {0.7, 0.8}, {0, 0.8}}, palette.dark, 32);
  part.turn({}, {{0, 2.8}, {0.7, 2.8}, {0.7, 2.8}, {1.1, 3.15}, {1.1, 3.15}, {1.1, 3.6}}, palette.dark, 32);
  part.turn({}, {{0.36, 0.8}, {0.36, 2.8}}, palette.amber.finish);
  for (const float y : spaced(1, 2.5f, 6)) part.turn({}, hoop(0.3f, 0.52f, y, y + 0.1f), palette.dark);
  for (const float yaw : spaced(30, 330, 6)) {
    const Spot side{.yaw_degrees = yaw};
    part.pipe(side * vec3(0, 0.5, 0.88), side * vec3(0, 3.1, 0.88), 0.055f, palette.steel);
    part.lamps.push_back({side * vec3(0, 1.8, 1.15), 0.9f * palette.amber.light, 5.5});
  }
  return part;
}

Part mainframe(const Palette& palette) {
  Part part{"mainframe"};
  part.turn({}, hoop(0, 1.1f, 0, 0.2f), palette.dark, 32);
  part.turn({}, {{0.5, 0.2}, {0.5, 2.4}}, palette.cyan.finish);
  part.turn({}, {{0, 2.35}, {1, 2.35}, {1, 2.35}, {1, 2.6}, {0.35, 2.95}, {0.35, 3.6}}, palette.steel, 32);
  Part blade;
  blade.block({-0.3, 0.18, 0.62}, {0.3, 2.37, 0.88}, palette.dark, 0.03f);
  blade.add(quad({0, 1.28, 0.89}, {0.25, 0, 0}, {0, 0.98, 0}), palette.rack_lights);
  blade.lamps.push_back({{0, 1.2, 1.4}, 0.8f * palette.cyan.light, 2.5});
  for (const float yaw : spaced(0, 300, 6)) part.add(blade, {.yaw_degrees = yaw});
  return part;
}

Part projector(const Palette& palette, float radius_m, float height_m) {
  Part part{"projector"};
  const float r = radius_m, h = height_m;
  part.turn({}, {{0.85f * r, 0}, {0.75f * r, 0.4f * h}, {0.95f * r, h - 0.14f}}, palette.dark, 32);
  part.turn({}, hoop(0.8f * r, r, h - 0.15f, h), palette.white, 32);
  part.turn({}, {{0.82f * r, h - 0.03f}, {0, h - 0.03f}}, palette.paint.tinted(colors::ink), 32);
  for (const float ring : {0.25f * r, 0.68f * r}) {
    part.turn({}, hoop(ring, ring + 0.05f, h - 0.04f, h - 0.01f), palette.cyan.finish, 32);
  }
  part.turn({}, hoop(0.8f * r, r + 0.01f, h - 0.1f, h - 0.07f), palette.cyan.finish, 32);
  return part;
}

Part globe(const Palette& palette, float radius_m) {
  Part part{"globe"};
  const glm::mat4 tilt = rotate(glm::mat4(1), 0.3f, normalize(vec3(0.05, 0, 1)));
  part.add(transformed(sphere(radius_m, 48), tilt), palette.planet);
  for (const vec2 band : {vec2(1.3, 1.52), vec2(1.58, 1.66), vec2(1.8, 1.82)}) {
    part.add(transformed(lathe({{band.y * radius_m, 0}, {band.x * radius_m, 0}}, 64), tilt), palette.hologram);
  }
  part.lamps.push_back({{}, 4.0f * palette.cyan.light, 3 + 3 * radius_m});
  return part;
}

Part console(const Palette& palette, int first_screen) {
  Part part{"console"};
  part.block({-0.85, 0, 0.02}, {0.85, 0.72, 0.4}, palette.louvres.tinted(0x7A8490), 0.03f);
  part.block({-0.95, 0.7, 0}, {0.95, 0.79, 0.78}, palette.white, 0.035f);
  part.block({-0.8, 0.68, 0.7}, {0.8, 0.71, 0.75}, palette.cyan.finish);
  part.beam({0, 0.8, 0.68}, {0, 0.86, 0.42}, {0.8, 0.04}, palette.studs.tinted(colors::slate));
  for (const float x : {-0.46f, 0.46f}) {
    part.pipe({x, 0.78, 0.14}, {x, 1.2, 0.14}, 0.025f, palette.dark);
    add_monitor(part, palette, first_screen++, {x, 1.25, 0.24}, 0.8f);
  }
  part.add(chair(palette, colors::teal), {{0.15, 0, 1.15}, 200});
  return part;
}

Part server_racks(const Palette& palette) {
  Part part{"servers"};
  for (const float x : {-0.63f, 0.0f, 0.63f}) {
    part.block({x - 0.305f, 0, 0}, {x + 0.305f, 2.3, 0.8}, palette.dark, 0.03f);
    part.add(quad({x, 1.2, 0.81}, {0.25, 0, 0}, {0, 0.95, 0}), palette.rack_lights);
    part.block({x - 0.25f, 2.19, 0.78}, {x + 0.25f, 2.22, 0.82}, palette.cyan.finish);
    part.pipe({x, 2.28, 0.3}, {x, 3.6, 0.3}, 0.06f, palette.paint.tinted(colors::blue));
  }
  part.lamps.push_back({{0, 1, 1.3}, 1.1f * palette.cyan.light, 2.8});
  return part;
}

Part shelves(const Palette& palette, Random& random) {
  Part part{"shelves"};
  for (const float x : {-0.92f, 0.92f}) {
    for (const float z : {0.05f, 0.75f})
      part.beam({x, 0, z}, {x, 2.6, z}, {0.07, 0.07}, palette.paint.tinted(colors::blue));
  }
  for (const float y : {0.15f, 1.0f, 1.85f}) {
    part.block({-0.93, y - 0.08f, 0.03}, {0.93, y, 0.77}, palette.orange);
    for (const float x : {-0.44f, 0.44f}) {
      const vec3 size{random.between(0.5f, 0.78f), random.between(0.35f, 0.65f), 0.58};
      const Part box = crate(palette, size, cargo_colors[random.below(cargo_colors.size())]);
      part.add(box, {{x, y, 0.4}, random.between(-6, 6)});
    }
  }
  return part;
}

Part lockers(const Palette& palette, std::uint32_t color) {
  Part part{"lockers"};
  part.block({-0.8, 0, 0}, {0.8, 2.05, 0.36}, palette.dark, 0.02f);
  for (const float x : spaced(-0.57f, 0.57f, 4)) {
    part.block({x - 0.18f, 0.12, 0.3}, {x + 0.18f, 2, 0.39}, palette.paint.tinted(color));
    part.block({x - 0.12f, 1.6, 0.35}, {x + 0.12f, 1.85, 0.4}, palette.louvres.tinted(color), 0.005f);
    part.block({x + 0.1f, 1, 0.35}, {x + 0.13f, 1.2, 0.42}, palette.white);
  }
  return part;
}

Part bunks(const Palette& palette) {
  Part part{"bunks"};
  for (const float x : {-0.95f, 0.95f}) part.block({x - 0.04f, 0, 0}, {x + 0.04f, 2.4, 0.95}, palette.white, 0.03f);
  part.block({-0.93, 2.28, 0.02}, {0.93, 2.38, 0.92}, palette.white);
  for (const float y : {0.3f, 1.4f}) {
    part.block({-0.93, y - 0.16f, 0.02}, {0.93, y, 0.92}, palette.planks);
    part.block({-0.89, y - 0.02f, 0.05}, {0.89, y + 0.13f, 0.87}, palette.fabric.tinted(colors::ivory), 0.05f);
    part.block({-0.35, y - 0.04f, 0.035}, {0.905, y + 0.16f, 0.9}, palette.quilted.tinted(colors::teal), 0.05f);
    part.block({-0.82, y + 0.11f, 0.2}, {-0.48, y + 0.24f, 0.72}, palette.fabric.tinted(colors::orange), 0.05f);
    part.block({-0.8, y + 0.65f, 0}, {-0.4, y + 0.69f, 0.05}, palette.warm.finish);
    part.lamps.push_back({{-0.5, y + 0.55f, 0.4}, 1.5f * palette.warm.light, 1.5});
  }
  return part;
}

Part sofa(const Palette& palette, std::uint32_t color) {
  Part part{"sofa"};
  const Finish cloth = palette.fabric.tinted(color);
  part.block({-0.9, 0.04, 0.03}, {0.9, 0.25, 0.8}, palette.dark, 0.03f);
  for (const float side : {-1.0f, 1.0f}) {
    part.block({0.41f * side - 0.4f, 0.24, 0.15}, {0.41f * side + 0.4f, 0.44, 0.86}, cloth, 0.06f);
    part.block({0.41f * side - 0.39f, 0.4, 0.02}, {0.41f * side + 0.39f, 0.88, 0.26}, cloth, 0.07f);
    part.block({0.88f * side - 0.07f, 0, 0}, {0.88f * side + 0.07f, 0.62, 0.84}, palette.white, 0.04f);
  }
  return part;
}

Part counter(const Palette& palette, Random& random) {
  Part part{"counter"};
  part.block({-0.92, 0, 0}, {0.92, 0.86, 0.58}, palette.dark);
  part.block({-0.95, 0.85, -0.01}, {0.95, 0.91, 0.66}, palette.steel);
  for (const float x : {-0.61f, 0.0f, 0.61f}) {
    part.block({x - 0.295f, 0.1, 0.5}, {x + 0.295f, 0.82, 0.61}, palette.white);
    part.block({x - 0.295f, 1.65, -0.05}, {x + 0.295f, 2.3, 0.34}, palette.white);
    part.block({x - 0.12f, 0.72, 0.6}, {x + 0.12f, 0.745, 0.64}, palette.orange);
  }
  part.block({-0.85, 1.62, 0.2}, {0.85, 1.66, 0.26}, palette.daylight.finish);
  part.lamps.push_back({{0, 1.4, 0.4}, 1.5f * palette.daylight.light, 1.6});
  for (const float x : spaced(-0.75f, 0.75f, 6)) {
    const float height = random.between(0.14f, 0.34f);
    const vec3 base{x, 0.91, random.between(0.15f, 0.45f)};
    part.turn(base, {{0.06, 0}, {0.06, 0.6f * height}, {0.02, 0.75f * height}, {0.02, height}, {0, height}},
              palette.paint.tinted(cargo_colors[random.below(cargo_colors.size())]), 8);
  }
  return part;
}

Part wall_screen(const Palette& palette, int screen, float width_m) {
  Part part{"screen"};
  add_monitor(part, palette, screen, {0, 2.05, 0.01}, width_m);
  return part;
}

Part pipework(const Palette& palette, std::uint32_t color) {
  Part part{"pipes"};
  for (const float x : {-0.6f, -0.3f, 0.55f}) {
    part.pipe({x, 0, 0.14}, {x, 3.6, 0.14}, 0.09f, x > 0 ? palette.steel : palette.paint.tinted(color));
    for (const float y : {0.5f, 2.5f}) part.turn({x, y, 0.14}, hoop(0.08f, 0.125f, 0, 0.09f), palette.dark, 12);
  }
  part.pipe({-0.3, 1.6, 0.14}, {0.55, 1.6, 0.14}, 0.05f, palette.steel);
  part.block({-0.08, 1.35, -0.08}, {0.34, 1.9, 0.24}, palette.dark, 0.03f);
  part.block({0, 1.74, 0.2}, {0.26, 1.8, 0.25}, palette.lime.finish);
  return part;
}

}  // namespace sightline::samples::props
