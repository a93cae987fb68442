// Builds the hierarchies of a level's meshes, or finds them in the cache, and then its proxies.

#include <tbb/parallel_for.h>

#include "bake/geometry/geometry.hpp"
#include "bake/geometry/hierarchy_builder.hpp"
#include "bake/geometry/proxies.hpp"

namespace sightline::bake {
namespace {

using namespace lod;

/// A smaller mesh is built about as quickly as a file is opened.
constexpr size_t least_cached_triangles = 128;

/// Of everything that build_hierarchy reads.
Hash key_of(const Mesh& mesh, const MeshUse& use, const Scene& scene) {
  Hash key = hash_of(std::string_view("hierarchy"), mesh.hash, use.instanced, use.self_contained, use.meets);
  for (const uint32_t id : use.materials) {
    const Material& material = scene.materials[id];
    key = hash_of(key, material.alpha_mode, material.double_sided, bool(material.normal_texture),
                  bool(material.occlusion_texture), bool(material.emissive_texture),
                  bool(material.metallic_roughness_texture));
    if (const pack::TextureUseT* color = material.base_color_texture.get()) {
      key = hash_of(key, scene.textures[color->texture].hash, color->second_uv_set, color->wrap_u, color->wrap_v,
                    color->u_axis, color->v_axis, color->offset);
    }
  }
  return key;
}

auto lists_of(Hierarchy& h) {
  return std::tie(h.clusters, h.groups, h.positions, h.attributes, h.triangles, h.on_outline);
}

std::vector<std::byte> to_bytes(Hierarchy& hierarchy) {
  std::vector<std::byte> bytes;
  const auto put = [&](auto values) { std::ranges::copy(std::as_bytes(values), std::back_inserter(bytes)); };
  const auto put_list = [&](const auto& list) {
    const uint64_t count = list.size();
    put(std::span(&count, 1));
    put(std::span(list));
  };
  std::apply([&](const auto&... lists) { (put_list(lists), ...); }, lists_of(hierarchy));
  put(std::span(&hierarchy.uv1_offset, 1));
  put(std::span(&hierarchy.uv1_scale, 1));
  return bytes;
}

/// The cache has checked that the bytes are those that were stored.
Hierarchy from_bytes(std::span<const std::byte> bytes) {
  const auto take = [&](auto values) {
    std::ranges::copy(bytes.first(values.size_bytes()), std::as_writable_bytes(values).begin());
    bytes = bytes.subspan(values.size_bytes());
  };
  const auto take_list = [&](auto& list) {
    uint64_t count = 0;
    take(std::span(&count, 1));
    list.resize(count);
    take(std::span(list));
  };
  Hierarchy hierarchy;
  std::apply([&](auto&... lists) { (take_list(lists), ...); }, lists_of(hierarchy));
  take(std::span(&hierarchy.uv1_offset, 1));
  take(std::span(&hierarchy.uv1_scale, 1));
  return hierarchy;
}

Hierarchy find_or_build(const Mesh& mesh, const MeshUse& use, const Scene& scene, const Swatches& swatches,
                        const Cache& cache) {
  if (!cache.enabled() || mesh.geometry.triangle_count() < least_cached_triangles) {
    return build_hierarchy(mesh, use, scene.materials, swatches);
  }
  const Hash key = key_of(mesh, use, scene);
  if (const auto bytes = cache.find(key)) return from_bytes(*bytes);
  Hierarchy hierarchy = build_hierarchy(mesh, use, scene.materials, swatches);
  cache.store(key, to_bytes(hierarchy));
  return hierarchy;
}

}  // namespace

std::vector<Hierarchy> build_lods(Scene& scene, Level& level, Context& context) {
  context.begin_stage("mesh LOD", level.meshes.size());
  const Swatches swatches(scene.textures);
  const std::vector<MeshUse> uses = find_uses(level);
  std::vector<Hierarchy> hierarchies(level.meshes.size());
  tbb::parallel_for(size_t(0), hierarchies.size(), [&](size_t id) {
    hierarchies[id] = find_or_build(level.meshes[id], uses[id], scene, swatches, context.cache());
    context.advance();
  });
  if (context.settings().geometry.proxies) add_proxies(scene, level, hierarchies, swatches, context);
  return hierarchies;
}

}  // namespace sightline::bake
