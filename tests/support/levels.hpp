// Small levels that go through the whole product: built as glTF, baked, and opened.
#pragma once

#include "samples/gltf_builder.hpp"
#include "sightline/bake.hpp"
#include "sightline/world.hpp"

namespace sightline::test {

/// A glTF builder that places boxes by their corners. All boxes of one material share a mesh.
class Boxes : public samples::GltfBuilder {
 public:
  samples::MaterialId material(glm::vec4 color, samples::AlphaMode mode = samples::AlphaMode::opaque);
  samples::NodeId add(const std::string& name, glm::vec3 min, glm::vec3 max,
                      std::optional<samples::MaterialId> material = {}, const std::string& extras = {});

 private:
  std::map<std::optional<samples::MaterialId>, samples::MeshId> meshes_;
};

/// Two closed rooms, 3 m high, on either side of a node named "wall" at x = 0. Each holds a crate: "west crate"
/// and "east crate", at x = -4 and 4.
Boxes two_rooms();
inline constexpr Point west_eye{-2.5, 1.6, 0.5};
inline constexpr Point east_eye{2.5, 1.6, 0.5};

enum class Bake { quick, with_visibility };
std::vector<std::byte> bake(const std::vector<std::byte>& glb, Bake kind, unsigned threads = 0);

/// A world that reads in the calling thread, with one pack that is ready.
struct OpenWorld {
  explicit OpenWorld(std::vector<std::byte> bytes);

  Pack open(std::vector<std::byte> bytes, const Point& origin = {}, bool shown = true);
  void look_from(const Point& eye) { world.update({&eye, 1}).value(); }
  uint32_t node(std::string_view name) const { return world.find_node(pack, name).value(); }
  uint32_t piece(std::string_view name) const { return world.read_node(pack, node(name)).value().pieces.at(0); }
  Model model(std::string_view name) { return world.find_model(pack, node(name)).value(); }

  World world;
  Pack pack;
};

}  // namespace sightline::test
