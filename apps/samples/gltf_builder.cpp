#include "samples/gltf_builder.hpp"

#include <algorithm>
#include <bit>
#include <fstream>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>
#include <span>

#include "sightline/result.hpp"

namespace sightline::samples {
namespace {

using Json = nlohmann::json;

static_assert(std::endian::native == std::endian::little, "values are copied into the file as they lie in memory");

// glTF's componentType and target values.
constexpr int unsigned_int_component = 5125;
constexpr int float_component = 5126;
constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;

template <class Vector>
Json to_array(const Vector& vector) {
  Json array;
  for (int i = 0; i < Vector::length(); ++i) array.push_back(vector[i]);
  return array;
}

/// Chunks and accessors start at multiples of four bytes.
void append_padded(std::vector<std::byte>& file, std::span<const std::byte> bytes, std::byte padding = {}) {
  file.insert(file.end(), bytes.begin(), bytes.end());
  file.resize((file.size() + 3) / 4 * 4, padding);
}

void append_word(std::vector<std::byte>& file, std::size_t value) {
  const auto word = static_cast<std::uint32_t>(value);
  append_padded(file, std::as_bytes(std::span(&word, 1)));
}

void refer_to_texture(Json& owner, const char* key, std::optional<TextureId> texture, Json info = Json::object()) {
  if (!texture) return;
  info["index"] = *texture;
  owner[key] = std::move(info);
}

}  // namespace

struct GltfBuilder::Document {
  Json root{{"asset", {{"version", "2.0"}, {"generator", "Sightline"}}}, {"scene", 0}, {"scenes", {Json::object()}}};
  std::vector<std::byte> buffer;

  int add(const char* array, Json item, const std::string& name = {}) {
    if (!name.empty()) item["name"] = name;
    root[array].push_back(std::move(item));
    return static_cast<int>(root[array].size()) - 1;
  }

  int find_or_add(const char* array, Json item) {
    const Json& items = root[array];
    const auto found = std::find(items.begin(), items.end(), item);
    return found == items.end() ? add(array, std::move(item)) : static_cast<int>(found - items.begin());
  }

  void add_extension(Json& owner, const char* extension, Json value) {
    find_or_add("extensionsUsed", extension);
    owner["extensions"][extension] = std::move(value);
  }

  int add_view(std::span<const std::byte> bytes, std::optional<int> target = {}) {
    Json view{{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}};
    if (target) view["target"] = *target;
    append_padded(buffer, bytes);
    root["buffers"][0]["byteLength"] = buffer.size();
    return add("bufferViews", std::move(view));
  }

  template <class T>
  int add_accessor(const std::vector<T>& values, const char* type) {
    constexpr bool is_index = std::is_integral_v<T>;
    return add("accessors",
               {{"bufferView", add_view(std::as_bytes(std::span(values)), is_index ? index_buffer : vertex_buffer)},
                {"componentType", is_index ? unsigned_int_component : float_component},
                {"count", values.size()},
                {"type", type}});
  }

  int add_positions(const std::vector<glm::vec3>& positions) {
    if (positions.empty()) throw Error(ErrorCode::invalid_argument, "a glTF primitive needs at least one vertex");
    glm::vec3 min = positions[0], max = min;
    for (const glm::vec3& position : positions) {
      min = glm::min(min, position);
      max = glm::max(max, position);
    }
    const int accessor = add_accessor(positions, "VEC3");
    root["accessors"].back().update({{"min", to_array(min)}, {"max", to_array(max)}});
    return accessor;
  }

  Json add_primitive(const Mesh& mesh, std::optional<MaterialId> material) {
    Json attributes{{"POSITION", add_positions(mesh.positions)}};
    if (!mesh.normals.empty()) attributes["NORMAL"] = add_accessor(mesh.normals, "VEC3");
    if (!mesh.uvs.empty()) attributes["TEXCOORD_0"] = add_accessor(mesh.uvs, "VEC2");
    if (!mesh.colors.empty()) attributes["COLOR_0"] = add_accessor(mesh.colors, "VEC4");
    Json primitive{{"attributes", std::move(attributes)}};
    if (!mesh.indices.empty()) primitive["indices"] = add_accessor(mesh.indices, "SCALAR");
    if (material) primitive["material"] = *material;
    return primitive;
  }
};

GltfBuilder::GltfBuilder() : document_(std::make_unique<Document>()) {}
GltfBuilder::GltfBuilder(GltfBuilder&&) noexcept = default;
GltfBuilder& GltfBuilder::operator=(GltfBuilder&&) noexcept = default;
GltfBuilder::~GltfBuilder() = default;

TextureId GltfBuilder::add_texture(const Image& image, const TextureDef& def) {
  const int view = document_->add_view(encode(image, def.format));
  const char* mime_type = def.format == ImageFormat::png ? "image/png" : "image/jpeg";
  const int source = document_->add("images", {{"bufferView", view}, {"mimeType", mime_type}}, def.name);
  const int sampler = document_->find_or_add("samplers", {{"wrapS", def.wrap_u}, {"wrapT", def.wrap_v}});
  return TextureId{document_->add("textures", {{"source", source}, {"sampler", sampler}})};
}

MaterialId GltfBuilder::add_material(const MaterialDef& def) {
  Json pbr{{"baseColorFactor", to_array(def.base_color)},
           {"metallicFactor", def.metallic},
           {"roughnessFactor", def.roughness}};
  refer_to_texture(pbr, "baseColorTexture", def.base_color_texture);
  refer_to_texture(pbr, "metallicRoughnessTexture", def.metallic_roughness_texture);

  Json material{{"pbrMetallicRoughness", std::move(pbr)}, {"doubleSided", def.double_sided}};
  refer_to_texture(material, "normalTexture", def.normal_texture, {{"scale", def.normal_scale}});
  refer_to_texture(material, "occlusionTexture", def.occlusion_texture, {{"strength", def.occlusion_strength}});
  refer_to_texture(material, "emissiveTexture", def.emissive_texture);

  const float strength = std::max({1.0f, def.emissive.r, def.emissive.g, def.emissive.b});
  if (def.emissive != glm::vec3(0)) material["emissiveFactor"] = to_array(def.emissive / strength);
  if (strength > 1) {
    document_->add_extension(material, "KHR_materials_emissive_strength", {{"emissiveStrength", strength}});
  }
  if (def.unlit) document_->add_extension(material, "KHR_materials_unlit", Json::object());
  if (def.alpha_mode == AlphaMode::blend) material["alphaMode"] = "BLEND";
  if (def.alpha_mode == AlphaMode::mask) material.update({{"alphaMode", "MASK"}, {"alphaCutoff", def.alpha_cutoff}});
  return MaterialId{document_->add("materials", std::move(material), def.name)};
}

MeshId GltfBuilder::add_mesh(const Mesh& mesh, std::optional<MaterialId> material) {
  return add_mesh({}, {{mesh, material}});
}

MeshId GltfBuilder::add_mesh(const std::string& name, const std::vector<Primitive>& primitives) {
  Json mesh;
  for (const Primitive& primitive : primitives) {
    mesh["primitives"].push_back(document_->add_primitive(primitive.mesh, primitive.material));
  }
  return MeshId{document_->add("meshes", std::move(mesh), name)};
}

NodeId GltfBuilder::add_node(const NodeDef& def) {
  const NodeDef defaults;
  Json node = Json::object();
  if (def.mesh) node["mesh"] = *def.mesh;
  if (def.translation != defaults.translation) node["translation"] = to_array(def.translation);
  if (def.rotation != defaults.rotation) {
    node["rotation"] = {def.rotation.x, def.rotation.y, def.rotation.z, def.rotation.w};
  }
  if (def.scale != defaults.scale) node["scale"] = to_array(def.scale);
  if (!def.extras.empty()) node["extras"] = Json::parse(def.extras);

  const int index = document_->add("nodes", std::move(node), def.name);
  Json& root = document_->root;
  Json& siblings =
      def.parent ? root["nodes"].at(static_cast<std::size_t>(*def.parent))["children"] : root["scenes"][0]["nodes"];
  siblings.push_back(index);
  return NodeId{index};
}

NodeId GltfBuilder::add_camera(const CameraDef& def) {
  const Json lens{{"yfov", glm::radians(def.vertical_fov_degrees)}, {"znear", 0.05}};
  const int camera = document_->add("cameras", {{"type", "perspective"}, {"perspective", lens}}, def.name);
  const NodeId node = add_node({.name = def.name,
                                .translation = def.eye,
                                .rotation = glm::quatLookAtRH(normalize(def.target - def.eye), glm::vec3(0, 1, 0))});
  document_->root["nodes"].back()["camera"] = camera;
  return node;
}

std::vector<std::byte> GltfBuilder::glb() const {
  constexpr std::size_t header_bytes = 12, chunk_header_bytes = 8;
  const std::string text = document_->root.dump();
  std::vector<std::byte> json;
  append_padded(json, std::as_bytes(std::span(text)), std::byte{' '});
  const std::vector<std::byte>& buffer = document_->buffer;
  const std::size_t size =
      header_bytes + chunk_header_bytes + json.size() + (buffer.empty() ? 0 : chunk_header_bytes + buffer.size());

  std::vector<std::byte> file;
  const auto append_chunk = [&](std::uint32_t type, std::span<const std::byte> bytes) {
    append_word(file, bytes.size());
    append_word(file, type);
    append_padded(file, bytes);
  };
  file.reserve(size);
  append_word(file, 0x46546C67);  // "glTF"
  append_word(file, 2);
  append_word(file, size);
  append_chunk(0x4E4F534A, json);                         // "JSON"
  if (!buffer.empty()) append_chunk(0x004E4942, buffer);  // "BIN"
  return file;
}

void GltfBuilder::save(const std::filesystem::path& path) const {
  const std::vector<std::byte> bytes = glb();
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  file.close();
  if (!file) throw Error(ErrorCode::io, "cannot write " + path.string());
}

}  // namespace sightline::samples
