#include "test_level.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "bake/import/import.hpp"
#include "bake/textures/codecs.hpp"
#include "base/error.hpp"

namespace sightline::test {

using nlohmann::json;

TestLevel::TestLevel() : json_(std::make_unique<json>()) {
  set("", R"({"asset": {"version": "2.0"}, "nodes": [{"name": "Wall", "mesh": 0}]})");
  set_attribute("POSITION", "VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
  def.on_warning = [this](std::string_view warning) { warnings.emplace_back(warning); };
}

TestLevel::~TestLevel() = default;

void TestLevel::set(const std::string& pointer, std::string_view text) {
  (*json_)[json::json_pointer(pointer)] = json::parse(text);
}

std::string TestLevel::add_view(std::span<const std::byte> bytes) {
  json& views = (*json_)["bufferViews"];
  views.push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
  buffer.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  buffer.resize(divide_up(buffer.size(), 4) * 4);
  (*json_)["buffers"][0]["byteLength"] = buffer.size();
  return std::to_string(views.size() - 1);
}

std::string TestLevel::add_accessor(std::string_view type, int component_type, size_t count,
                                    std::span<const std::byte> bytes) {
  const int view = std::stoi(add_view(bytes));
  json& accessors = (*json_)["accessors"];
  accessors.push_back({{"bufferView", view}, {"type", type}, {"componentType", component_type}, {"count", count}});
  return std::to_string(accessors.size() - 1);
}

std::string TestLevel::add_floats(std::string_view type, const std::vector<float>& values) {
  const size_t width = type == "MAT4" ? 16 : type.back() - '0';
  return add_accessor(type, 5126, values.size() / width, bytes_of(values));
}

std::string TestLevel::add_texture(const bake::Image& image) {
  const size_t index = (*json_)["textures"].size();
  set(std::format("/images/{}/bufferView", index), add_view(bake::encode_png(image)));
  set(std::format("/textures/{}/source", index), std::to_string(index));
  return std::to_string(index);
}

void TestLevel::set_attribute(const std::string& name, std::string_view type, const std::vector<float>& values) {
  set(in_primitive("/attributes/") + name, add_floats(type, values));
}

void TestLevel::set_indices(const std::vector<uint16_t>& indices) {
  set(in_primitive("/indices"), add_accessor("SCALAR", 5123, indices.size(), bytes_of(indices)));
}

void TestLevel::set_material(std::string_view text) {
  set("/materials/0", text);
  set(in_primitive("/material"), "0");
  set_attribute("TEXCOORD_0", "VEC2", {0, 1, 1, 1, 0, 0});
}

std::string TestLevel::json_text() const { return json_->dump(); }

std::string TestLevel::glb() const {
  const auto word = [](size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
  std::string text = json_text();
  text.resize(divide_up(text.size(), 4) * 4, ' ');
  const std::string chunks = word(text.size()) + "JSON" + text + word(buffer.size()) + std::string("BIN\0", 4) + buffer;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

bake::Scene TestLevel::import_file(const std::filesystem::path& name, std::string_view contents) {
  warnings.clear();
  write_file(folder / name, contents);
  bake::Context context(def);
  return bake::import_scene(folder / name, context);
}

std::string TestLevel::error_of(std::string_view contents) {
  const Result<> result = guarded([&] { import_file("level.glb", contents); });
  if (result) return {};
  EXPECT_NE(result.error().code(), ErrorCode::internal) << result.error().what();
  return result.error().what();
}

std::vector<dvec3> corners(const bake::Scene& scene, size_t placement) {
  const bake::Placement& placed = scene.placements.at(placement);
  const bake::Geometry& geometry = scene.geometries.at(placed.geometry);
  std::vector<dvec3> points;
  points.reserve(geometry.indices.size());
  for (const uint32_t index : geometry.indices)
    points.push_back(placed.world_from_mesh * dvec3(geometry.positions[index]));
  return points;
}

}  // namespace sightline::test
