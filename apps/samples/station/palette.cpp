#include "samples/station/palette.hpp"

#include "samples/station/patterns.hpp"

namespace sightline::samples {
namespace {

void add_surfaces(GltfBuilder& gltf, Palette& palette) {
  const auto add = [&](const char* name, const Pattern& pattern, vec2 repeat_m, float roughness, float metallic = 0) {
    return Finish{add_patterned(gltf, {.name = name, .metallic = metallic, .roughness = roughness}, pattern), repeat_m};
  };
  palette.panels = add("panels", {patterns::wall_panels, {512, 512}, 0.002f}, {3, 3}, 0.9f);
  palette.hull = add("hull", {patterns::hull_plates, {256, 256}, 0.004f}, {3, 4}, 0.8f);
  palette.stone = add("stone", {patterns::stone_slabs, {512, 512}, 0.001f}, {3, 3}, 1);
  palette.tread = add("tread", {patterns::tread_plate, {256, 256}, 0.006f}, {0.75, 0.75}, 0.7f, 0.2f);
  palette.hexagons = add("hexagons", {patterns::hexagons, {512, 512}, 0.002f}, {3, 3}, 0.9f);
  palette.planks = add("planks", {patterns::planks, {512, 256}, 0.001f}, {3, 1.5}, 0.9f);
  palette.slats = add("slats", {patterns::slats, {128, 256}, 0.015f}, {0.75, 3}, 0.95f);
  palette.carpet = add("carpet", {patterns::carpet, {128, 128}}, {1.5, 1.5}, 1);
  palette.ceramic = add("ceramic", {patterns::ceramic, {256, 256}, 0.004f}, {1, 1}, 0.9f);
  palette.corrugated = add("corrugated", {patterns::corrugated, {128, 32}, 0.03f}, {0.75, 1}, 0.65f);
  palette.perforated = add("perforated", {patterns::perforated, {256, 256}, 0.004f}, {0.75, 0.75}, 0.9f);
  palette.quilted = add("quilted", {patterns::quilted, {128, 128}, 0.04f}, {0.75, 0.75}, 0.85f);
  palette.concrete = add("concrete", {patterns::concrete, {256, 256}, 0.002f}, {3, 3}, 0.95f);
  palette.hazard = add("hazard", {patterns::hazard, {128, 128}}, {0.5, 0.5}, 0.8f);
  palette.steel = add("steel", {patterns::brushed, {256, 64}}, {1, 0.25}, 0.55f, 0.4f);
  palette.paint = add("paint", {patterns::paint, {128, 128}}, {1.5, 1.5}, 1);
  palette.louvres = add("louvres", {patterns::louvres, {16, 128}, 0.3f}, {0.5, 0.5}, 0.7f);
  palette.fabric = add("fabric", {patterns::fabric, {64, 64}, 0.005f}, {0.25, 0.25}, 1);
  palette.studs = add("studs", {patterns::studs, {128, 128}, 0.008f}, {0.5, 0.5}, 0.9f);
  palette.solar = add("solar", {patterns::solar_cells, {128, 128}}, {1, 1}, 0.35f);
  palette.moss = add("moss", {patterns::moss, {128, 128}, 0.01f}, {1, 1}, 1);
  palette.bark = add("bark", {patterns::bark, {64, 128}, 0.05f}, {0.4, 0.8}, 1);
  palette.sand = add("sand", {patterns::sand, {256, 256}, 0.004f}, {15, 15}, 1);
  palette.rock = add("rock", {patterns::strata, {256, 256}, 0.02f}, {40, 40}, 1);
  palette.white = palette.paint.tinted(colors::ivory);
  palette.dark = palette.paint.tinted(colors::slate);
  palette.orange = palette.paint.tinted(colors::orange);
}

void add_see_through(GltfBuilder& gltf, Palette& palette) {
  const auto cutout = [&](const char* name, const Pattern& pattern, vec2 repeat_m = vec2(0)) {
    const MaterialDef def{.name = name, .alpha_mode = AlphaMode::mask, .double_sided = true};
    return Finish{add_patterned(gltf, def, pattern), repeat_m, false};
  };
  palette.grate = cutout("grate", {patterns::grate, {128, 128}}, {0.5, 0.5});
  palette.frond = cutout("frond", {patterns::frond, {128, 256}, 0, Wrap::clamp});
  palette.leaves = cutout("leaves", {patterns::leaves, {256, 256}, 0, Wrap::clamp});
  palette.ivy = cutout("ivy", {patterns::ivy, {128, 256}, 0, Wrap::clamp});
  palette.banner = cutout("banner", {patterns::banner, {128, 384}, 0, Wrap::clamp});

  MaterialDef blended{.name = "glass",
                      .base_color = {0.55, 0.85, 0.9, 0.14},
                      .roughness = 0.15f,
                      .alpha_mode = AlphaMode::blend,
                      .double_sided = true};
  palette.glass = {.material = gltf.add_material(blended), .casts_shadow = false};
  blended.name = "hologram";
  blended.base_color = {0, 0, 0, 0.55};
  blended.emissive = {0.15, 1, 1.5};
  palette.hologram = {.material = gltf.add_material(blended), .casts_shadow = false};
}

Finish add_display(GltfBuilder& gltf, const std::string& name, const Pattern& pattern) {
  // Black metal is the one glTF surface that reflects nothing, so the sun does not wash the picture out.
  const MaterialDef def{.name = name, .base_color = {0, 0, 0, 1}, .metallic = 1, .emissive = vec3(1.2f)};
  return {.material = add_patterned(gltf, def, pattern), .casts_shadow = false};
}

Glow add_glow(GltfBuilder& gltf, const char* name, std::uint32_t hex) {
  const MaterialDef def{.name = name, .base_color = {0, 0, 0, 1}, .emissive = 1.8f * linear(hex)};
  return {{.material = gltf.add_material(def), .casts_shadow = false}, linear(hex)};
}

}  // namespace

Palette add_palette(GltfBuilder& gltf) {
  Palette palette;
  add_surfaces(gltf, palette);
  add_see_through(gltf, palette);
  palette.planet = add_display(gltf, "planet", {patterns::planet, {512, 256}});
  palette.rack_lights = add_display(gltf, "rack_lights", {patterns::rack_lights, {128, 384}, 0, Wrap::clamp});
  palette.screens = {add_display(gltf, "graph_screen", {patterns::graph_screen, {320, 200}, 0, Wrap::clamp}),
                     add_display(gltf, "radar_screen", {patterns::radar_screen, {320, 200}, 0, Wrap::clamp}),
                     add_display(gltf, "log_screen", {patterns::log_screen, {256, 160}, 0, Wrap::clamp}),
                     add_display(gltf, "bars_screen", {patterns::bars_screen, {256, 160}, 0, Wrap::clamp})};
  palette.daylight = add_glow(gltf, "daylight_lamp", 0xEAF4FF);
  palette.warm = add_glow(gltf, "warm_lamp", 0xFFDCB0);
  palette.cyan = add_glow(gltf, "cyan_lamp", 0x48D8FF);
  palette.amber = add_glow(gltf, "amber_lamp", 0xFF8A1C);
  palette.violet = add_glow(gltf, "violet_lamp", 0xE890FF);
  palette.lime = add_glow(gltf, "lime_lamp", 0x70FFB0);
  return palette;
}

Finish add_sign(GltfBuilder& gltf, std::string_view text, std::uint32_t accent) {
  const auto texel = [&](vec2 uv) { return patterns::sign(uv, text, srgb(accent)); };
  return add_display(gltf, "sign_" + std::string(text), {texel, {384, 64}, 0, Wrap::clamp});
}

}  // namespace sightline::samples
