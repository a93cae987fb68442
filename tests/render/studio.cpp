#include "studio.hpp"

#include <random>

namespace sightline::test {
namespace {

host::GpuDef gpu_for(const Path& path) {
  host::GpuDef def = validated(path.profile);
  if (!path.multi_draw) {
    def.adjust_needs = [](DeviceNeeds& needs) {
      needs.core.features.multiDrawIndirect = VK_FALSE;
      needs.features.multi_draw_indirect = needs.features.tiled = false;
    };
  }
  return def;
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Path& path) { return stream << path.name; }

Studio::Studio(std::vector<std::byte> bytes, const StudioDef& def)
    : OpenWorld(std::move(bytes)),
      gpu(gpu_for(def.path)),
      offscreen(gpu, world,
                {def.extent,
                 def.view_count,
                 {.submit = def.path.submit, .shading = def.shading, .merged_vertices = def.merged_vertices},
                 def.occluder_overlay}) {}

host::Picture Studio::draw(std::span<const View> views) {
  stats = offscreen.draw_settled(views);
  return offscreen.picture();
}

host::Picture Studio::draw_unculled(const View& view) {
  settings().culling = false;
  host::Picture picture = draw(view);
  settings().culling = true;
  return picture;
}

Boxes clutter(unsigned seed, int count) {
  using samples::AlphaMode;
  std::mt19937 random(seed);
  const auto between = [&](float low, float high) { return low + (high - low) * float(random() % 1000) / 1000; };
  const auto vector = [&](float low, float high) {
    return glm::vec3{between(low, high), between(low, high), between(low, high)};
  };

  Boxes level;
  std::vector<samples::MeshId> meshes;
  for (int i = 0; i < 18; ++i) {
    const samples::Image holes = samples::make_image(4 << i % 4, 8 << i % 3, [&](int x, int y) {
      return samples::Rgba(255, 40 * x % 256, 40 * y % 256, (x / 2 + y / 2) % 3 == 0 ? 0 : 255);
    });
    const auto material = level.add_material({.base_color = {vector(0.2, 1), 0.8},
                                              .base_color_texture = level.add_texture(holes),
                                              .alpha_mode = AlphaMode(i % 3),
                                              .double_sided = i / 3 % 2 == 0});
    meshes.push_back(level.add_mesh(i < 6    ? samples::sphere(0.5, 16)
                                    : i < 12 ? samples::box()
                                             : samples::quad(),
                                    material));
  }
  for (int i = 0; i < count; ++i) {
    level.add_node({.name = std::to_string(i),
                    .mesh = meshes[random() % meshes.size()],
                    .translation = vector(-12, 12),
                    .rotation = glm::angleAxis(between(0, 6), normalize(vector(0.1, 1))),
                    .scale = vector(0.3, 3) * glm::vec3(i % 3 == 0 ? -1 : 1, 1, 1)});
  }
  return level;
}

}  // namespace sightline::test
