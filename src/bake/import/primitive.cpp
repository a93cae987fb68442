#include "bake/import/primitive.hpp"

#include <algorithm>

#include "bake/import/draco.hpp"
#include "bake/import/limits.hpp"
#include "bake/import/surface.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

enum Mode : uint64_t { triangle_list = 4, triangle_strip, triangle_fan };

uint64_t triangles_from(uint64_t corners, uint64_t mode) {
  return mode == triangle_list ? corners / 3 : std::max<uint64_t>(corners, 2) - 2;
}

std::vector<uint32_t> read_triangles(const Gltf& gltf, Json primitive, size_t vertex_count) {
  std::optional<Accessor> listed;
  if (const Json reference = primitive["indices"]) {
    listed.emplace(gltf, reference);
    if (listed->format().component == Component::float32 || listed->format().width != 1) {
      reference.reject("must refer to whole numbers");
    }
    if (!listed->has_data()) return {};
  }
  const uint64_t mode = primitive["mode"].whole(triangle_list);
  const size_t count = triangles_from(listed ? listed->size() : vertex_count, mode);
  std::vector<uint32_t> indices;
  indices.reserve(count * 3);
  for (size_t i = 0; i < count; ++i) {
    const std::array<size_t, 3> corners = mode == triangle_strip ? std::array{i, i + 1 + i % 2, i + 2 - i % 2}
                                          : mode == triangle_fan ? std::array{i + 1, i + 2, size_t(0)}
                                                                 : std::array{3 * i, 3 * i + 1, 3 * i + 2};
    for (const size_t corner : corners) indices.push_back(listed ? listed->integer(corner) : uint32_t(corner));
  }
  return indices;
}

/// A primitive's attributes, at the vertices that its triangles use.
struct Attributes {
  const Gltf& gltf;
  Json primitive;
  DracoMesh draco;
  std::vector<uint32_t> used;
  size_t vertex_count = 0;

  std::optional<Accessor> find(std::string_view name) const {
    if (const auto found = draco.attributes.find(name); found != draco.attributes.end()) return found->second;
    const Json reference = primitive["attributes"][name];
    return reference ? std::optional(Accessor(gltf, reference)) : std::nullopt;
  }

  template <class T>
  std::vector<T> gather(const Accessor& accessor, std::string_view name) const {
    if (accessor.size() < vertex_count) {
      fail(ErrorCode::invalid_input, "{} has {} values for {} vertices", name, accessor.size(), vertex_count);
    }
    std::vector<T> values(used.size());
    std::ranges::transform(used, values.begin(), [&](uint32_t vertex) { return T(accessor.vector(vertex)); });
    return values;
  }

  /// Empty if the primitive lacks it.
  template <class T>
  std::vector<T> read(std::string_view name, std::span<const double> morph_weights = {}) const {
    const std::optional<Accessor> accessor = find(name);
    if (!accessor) return {};
    std::vector<T> values = gather<T>(*accessor, name);
    for (size_t target = 0; target < morph_weights.size(); ++target) {
      const Json reference = primitive["targets"].at(target)[name];
      if (!reference || morph_weights[target] == 0) continue;
      const Accessor change(gltf, reference);
      const vec4 weight = vec4(1, 1, 1, change.format().width > 3 ? 1 : 0) * float(morph_weights[target]);
      const std::vector<vec4> steps = gather<vec4>(change, name);
      for (size_t i = 0; i < values.size(); ++i) values[i] += T(steps[i] * weight);
    }
    return values;
  }
};

void apply_skin(Geometry& geometry, const Attributes& attributes, std::span<const mat4> joints) {
  std::vector<mat4> blends(geometry.positions.size(), mat4(0));
  for (int set = 0;; ++set) {
    const auto numbers = attributes.read<vec4>(std::format("JOINTS_{}", set));
    const auto weights = attributes.read<vec4>(std::format("WEIGHTS_{}", set));
    if (numbers.empty() || weights.empty()) break;
    for (size_t vertex = 0; vertex < blends.size(); ++vertex) {
      for (int i = 0; i < 4; ++i) {
        const float joint = numbers[vertex][i];
        if (!(weights[vertex][i] > 0)) continue;
        const bool exists = joint >= 0 && joint < float(joints.size());
        if (!exists) fail(ErrorCode::invalid_input, "a vertex uses joint {} of a skin with {}", joint, joints.size());
        blends[vertex] += joints[size_t(joint)] * weights[vertex][i];
      }
    }
  }
  for (size_t vertex = 0; vertex < blends.size(); ++vertex) {
    const float total_weight = blends[vertex][3][3];
    if (total_weight == 0) continue;
    const mat4 blend = blends[vertex] / total_weight;
    geometry.positions[vertex] = blend * vec4(geometry.positions[vertex], 1);
    geometry.normals[vertex] = transpose(inverse(mat3(blend))) * geometry.normals[vertex];
    if (geometry.tangents.empty()) continue;
    geometry.tangents[vertex] = vec4(mat3(blend) * vec3(geometry.tangents[vertex]), geometry.tangents[vertex].w);
  }
}

/// Sets what is not finite to zero, and tells whether there was any.
template <class T>
bool zero_non_finite(std::vector<T>& values) {
  bool found = false;
  for (T& value : values) {
    if (!any(isnan(value)) && !any(isinf(value))) continue;
    value = T(0);
    found = true;
  }
  return found;
}

void read_uvs_and_colors(Geometry& geometry, const Attributes& attributes, const VertexNeeds& needs, const Pose& pose,
                         const PrimitiveReader::Warn& warn) {
  // The first set is kept even if this material has no texture, so that a mesh under two materials is stored once.
  geometry.uv0 = attributes.read<vec2>("TEXCOORD_0", pose.morph_weights);
  for (const int slot : {1, 0}) {
    const uint32_t set = needs.uv_sets[slot];
    std::vector<vec2>& uvs = slot == 0 ? geometry.uv0 : geometry.uv1;
    if (set == no_index || (set == 0 && !uvs.empty())) continue;
    std::vector<vec2> wanted = attributes.read<vec2>(std::format("TEXCOORD_{}", set), pose.morph_weights);
    if (wanted.empty()) warn(std::format("its material reads UV set {}, which the mesh lacks; unwrap the mesh", set));
    uvs = wanted.empty() ? geometry.uv0 : std::move(wanted);
    uvs.resize(geometry.positions.size(), vec2(0));
  }
  geometry.colors = attributes.read<vec4>("COLOR_0", pose.morph_weights);

  const std::array mended{zero_non_finite(geometry.uv0), zero_non_finite(geometry.uv1),
                          zero_non_finite(geometry.colors)};
  if (std::ranges::count(mended, true) > 0) warn("UVs or colours that are NaN or infinite were set to 0");
  for (vec4& color : geometry.colors) color = clamp(color, 0.F, 1.F);
  if (std::ranges::all_of(geometry.colors, [](const vec4& color) { return color == vec4(1); })) geometry.colors.clear();
}

void check_positions(const Geometry& geometry, const Attributes& attributes) {
  for (size_t i = 0; i < geometry.positions.size(); ++i) {
    if (all(lessThanEqual(abs(geometry.positions[i]), vec3(limits::coordinate)))) continue;
    const vec3 position = geometry.positions[i];
    fail(ErrorCode::invalid_input,
         "vertex {} is at ({}, {}, {}), which is NaN, infinite or beyond {}; move or delete it", attributes.used[i],
         position.x, position.y, position.z, limits::coordinate);
  }
}

void finish_surface(Geometry& geometry, const VertexNeeds& needs) {
  for (vec3& normal : geometry.normals) normal = direction_of(normal);
  for (vec4& tangent : geometry.tangents) tangent = vec4(direction_of(vec3(tangent)), tangent.w < 0 ? -1 : 1);
  if (std::ranges::any_of(geometry.tangents, [](const vec4& tangent) { return vec3(tangent) == vec3(0); })) {
    geometry.tangents.clear();
  }
  fill_in_flat_normals(geometry);
  weld(geometry);
  if (needs.normal_map_uv == no_index || !geometry.tangents.empty()) return;
  std::vector<vec2> uvs = needs.normal_map_uv == 0 ? geometry.uv0 : geometry.uv1;
  for (vec2& uv : uvs) uv = needs.normal_map_from_uv * uv;
  generate_tangents(geometry, uvs);
}

}  // namespace

bool has_triangles(Json primitive) {
  const uint64_t mode = primitive["mode"].whole(triangle_list);
  if (mode > triangle_fan) primitive["mode"].reject("is unknown");
  return mode >= triangle_list;
}

uint64_t declared_triangle_count(const Gltf& gltf, Json primitive) {
  const Json corners = primitive["indices"] ? primitive["indices"] : primitive["attributes"]["POSITION"];
  if (!corners) return 0;
  return triangles_from(gltf.element("accessors", corners)["count"].whole(), primitive["mode"].whole(triangle_list));
}

Geometry PrimitiveReader::read(const Gltf& gltf, Json primitive, const VertexNeeds& needs, const Pose& pose,
                               const Warn& warn) {
  const Json compression = primitive.extension("KHR_draco_mesh_compression");
  Attributes attributes{gltf, primitive, compression ? decode_draco(gltf, primitive, compression) : DracoMesh()};
  const std::optional<Accessor> positions = attributes.find("POSITION");
  if (!positions || !positions->has_data()) return {};
  if (positions->format().width != 3) primitive["attributes"]["POSITION"].reject("must refer to VEC3 values");
  attributes.vertex_count = positions->size();

  Geometry geometry;
  geometry.indices =
      compression ? std::move(attributes.draco.indices) : read_triangles(gltf, primitive, positions->size());
  if (geometry.indices.empty()) return {};
  if (const uint32_t last = std::ranges::max(geometry.indices); last >= positions->size()) {
    fail(ErrorCode::invalid_input, "index {} is out of range for {} vertices; export the mesh again", last,
         positions->size());
  }
  attributes.used = renumber(geometry.indices);

  geometry.positions = attributes.read<vec3>("POSITION", pose.morph_weights);
  geometry.normals = attributes.read<vec3>("NORMAL", pose.morph_weights);
  // glTF has tangents ignored where there are no normals.
  if (needs.normal_map_uv != no_index && !geometry.normals.empty()) {
    geometry.tangents = attributes.read<vec4>("TANGENT", pose.morph_weights);
  }
  geometry.normals.resize(geometry.positions.size(), vec3(0));
  read_uvs_and_colors(geometry, attributes, needs, pose, warn);
  if (!pose.joints.empty()) apply_skin(geometry, attributes, pose.joints);
  check_positions(geometry, attributes);

  remove_degenerate_triangles(geometry);
  if (geometry.indices.empty()) return {};
  finish_surface(geometry, needs);
  return geometry;
}

std::vector<uint32_t> PrimitiveReader::renumber(std::vector<uint32_t>& indices) {
  new_number_.resize(std::max(new_number_.size(), size_t(std::ranges::max(indices)) + 1), no_index);
  std::vector<uint32_t> used;
  for (uint32_t& index : indices) {
    if (new_number_[index] == no_index) {
      used.push_back(index);
      new_number_[index] = uint32_t(used.size() - 1);
    }
    index = new_number_[index];
  }
  for (const uint32_t vertex : used) new_number_[vertex] = no_index;
  return used;
}

}  // namespace sightline::bake
