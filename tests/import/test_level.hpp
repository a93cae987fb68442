// Writes glTF files value by value, so that tests can also make the sloppy and the broken ones.
#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "bake/scene.hpp"
#include "bake/textures/image.hpp"
#include "sightline/bake.hpp"
#include "support/files.hpp"

namespace sightline::test {

/// Starts with one node, "Wall", whose mesh is the triangle (0,0,0) (1,0,0) (0,1,0), in no scene.
class TestLevel : public testing::Test {
 protected:
  TestLevel();
  ~TestLevel() override;

  /// Sets the value at a JSON pointer, such as "/nodes/0/scale", to some JSON text.
  void set(const std::string& pointer, std::string_view text);

  // These return the index of what they add, as JSON text.
  std::string add_view(std::span<const std::byte> bytes);
  std::string add_accessor(std::string_view type, int component_type, size_t count, std::span<const std::byte> bytes);
  std::string add_floats(std::string_view type, const std::vector<float>& values);
  std::string add_texture(const bake::Image& image);

  void set_attribute(const std::string& name, std::string_view type, const std::vector<float>& values);
  void set_indices(const std::vector<uint16_t>& indices);
  /// Gives the mesh this material, and UVs.
  void set_material(std::string_view text);

  std::string json_text() const;
  std::string glb() const;

  /// Of the level as a .glb file.
  bake::Scene import() { return import_file("level.glb", glb()); }
  bake::Scene import_file(const std::filesystem::path& name, std::string_view contents);
  /// The message of the error that importing gives; empty if it succeeds.
  std::string error() { return error_of(glb()); }
  std::string error_of(std::string_view contents);

  ScratchFolder folder;
  BakeDef def;
  std::vector<std::string> warnings;  ///< Of the last import.
  std::string buffer;

 private:
  std::unique_ptr<nlohmann::json> json_;
};

inline std::string in_primitive(const std::string& pointer) { return "/meshes/0/primitives/0" + pointer; }

template <class T>
std::span<const std::byte> bytes_of(const T& values) {
  return std::as_bytes(std::span(values));
}

/// The corners of a placement's triangles, in the world.
std::vector<dvec3> corners(const bake::Scene& scene, size_t placement = 0);

MATCHER_P(is_near, expected, "") { return distance(decltype(expected)(arg), expected) < 1e-4; }

/// Matches a list of one warning.
inline auto one_warning(const std::string& part) { return testing::ElementsAre(testing::HasSubstr(part)); }

}  // namespace sightline::test
