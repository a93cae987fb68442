#include "support/levels.hpp"

#include "support/files.hpp"

namespace sightline::test {

samples::MaterialId Boxes::material(glm::vec4 color, samples::AlphaMode mode) {
  return add_material({.base_color = color, .alpha_mode = mode});
}

samples::NodeId Boxes::add(const std::string& name, glm::vec3 min, glm::vec3 max,
                           std::optional<samples::MaterialId> material, const std::string& extras) {
  if (!meshes_.contains(material)) meshes_[material] = add_mesh(samples::box(), material);
  return add_node({.name = name,
                   .mesh = meshes_[material],
                   .translation = (min + max) / 2.F,
                   .scale = max - min,
                   .extras = extras});
}

Boxes two_rooms() {
  Boxes level;
  const samples::MaterialId grey = level.material({0.6, 0.6, 0.6, 1});
  level.add("wall", {-0.1, 0, -3}, {0.1, 3, 3}, grey);
  for (const auto& [side, x] : {std::pair<std::string, float>{"west", -3}, {"east", 3}}) {
    level.add(side + " floor", {x - 3, -0.2, -3}, {x + 3, 0, 3}, grey);
    level.add(side + " ceiling", {x - 3, 3, -3}, {x + 3, 3.2, 3}, grey);
    level.add(side + " north wall", {x - 3, 0, -3.2}, {x + 3, 3, -3}, grey);
    level.add(side + " south wall", {x - 3, 0, 3}, {x + 3, 3, 3.2}, grey);
    level.add(side + " end wall", {2 * x - 0.1, 0, -3}, {2 * x + 0.1, 3, 3}, grey);
    level.add(side + " crate", {x * 4 / 3 - 0.4, 0, -2}, {x * 4 / 3 + 0.4, 0.8, -1.2},
              level.material({x < 0, x > 0, 0, 1}));
  }
  return level;
}

std::vector<std::byte> bake(const std::vector<std::byte>& glb, Bake kind, unsigned threads) {
  const ScratchFolder folder;
  BakeDef def{.level = folder / "level.glb", .threads = threads};
  def.settings.visibility.enabled = kind == Bake::with_visibility;
  write_file(def.level, {reinterpret_cast<const char*>(glb.data()), glb.size()});
  std::vector<std::byte> pack;
  bake_to_memory(def, pack).value();
  return pack;
}

OpenWorld::OpenWorld(std::vector<std::byte> bytes) : pack(open(std::move(bytes))) {}

Pack OpenWorld::open(std::vector<std::byte> bytes, const Point& origin, bool shown) {
  const Pack opened = world.open({memory_source("level.sight", std::move(bytes)), origin, shown}).value();
  while (!world.settled()) world.update({}).value();
  const Event event = world.poll_event().value();
  if (event.error) throw Error(*event.error);
  return opened;
}

}  // namespace sightline::test
