// Writes .glb files from code:
//
//   GltfBuilder gltf;
//   const MaterialId red = gltf.add_material({.base_color = {1, 0, 0, 1}});
//   gltf.add_node({.name = "crate", .mesh = gltf.add_mesh(box(), red), .translation = {0, 0.5f, -3}});
//   gltf.add_camera({.eye = {0, 1.7f, 0}, .target = {0, 0.5f, -3}});
//   gltf.save("level.glb");
#pragma once

#include <cstddef>
#include <filesystem>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_trigonometric.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "samples/image.hpp"
#include "samples/mesh.hpp"

namespace sightline::samples {

// Indices into the file's arrays.
enum class TextureId : int {};
enum class MaterialId : int {};
enum class MeshId : int {};
enum class NodeId : int {};

/// The values are glTF's.
enum class Wrap { repeat = 10497, clamp = 33071, mirror = 33648 };

struct TextureDef {
  std::string name;
  ImageFormat format = ImageFormat::png;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
};

enum class AlphaMode { opaque, mask, blend };

/// Colours are linear. The defaults are glTF's, except that a material is not metal unless it says so.
struct MaterialDef {
  std::string name;
  glm::vec4 base_color{1};
  std::optional<TextureId> base_color_texture;
  float metallic = 0;
  float roughness = 1;
  std::optional<TextureId> metallic_roughness_texture;  ///< Roughness in green, metalness in blue.
  std::optional<TextureId> normal_texture;
  float normal_scale = 1;
  std::optional<TextureId> occlusion_texture;  ///< In red.
  float occlusion_strength = 1;
  glm::vec3 emissive{0};  ///< May exceed 1.
  std::optional<TextureId> emissive_texture;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float alpha_cutoff = 0.5f;
  bool double_sided = false;
  bool unlit = false;
};

struct Primitive {
  Mesh mesh;
  std::optional<MaterialId> material;
};

struct NodeDef {
  std::string name;
  std::optional<NodeId> parent;  ///< None for a root of the scene.
  std::optional<MeshId> mesh;
  glm::vec3 translation{0};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 scale{1};
  std::string extras;  ///< A JSON object, such as {"sightline_dynamic": true}.
};

struct CameraDef {
  std::string name = "camera";
  glm::vec3 eye{0};
  glm::vec3 target{0, 0, -1};  ///< Not straight above or below the eye.
  float vertical_fov_degrees = 60;
};

class GltfBuilder {
 public:
  GltfBuilder();
  GltfBuilder(GltfBuilder&&) noexcept;
  GltfBuilder& operator=(GltfBuilder&&) noexcept;
  ~GltfBuilder();

  TextureId add_texture(const Image& image, const TextureDef& def = {});
  MaterialId add_material(const MaterialDef& def);
  MeshId add_mesh(const Mesh& mesh, std::optional<MaterialId> material = {});
  MeshId add_mesh(const std::string& name, const std::vector<Primitive>& primitives);
  NodeId add_node(const NodeDef& def);
  NodeId add_camera(const CameraDef& def);

  std::vector<std::byte> glb() const;
  void save(const std::filesystem::path& path) const;

 private:
  struct Document;
  std::unique_ptr<Document> document_;
};

}  // namespace sightline::samples
