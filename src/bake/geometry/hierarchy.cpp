#include <tbb/parallel_for.h>

#include <glm/gtc/packing.hpp>

#include "bake/geometry/clusters.hpp"
#include "bake/geometry/geometry.hpp"

namespace sightline::bake {
namespace {

Hierarchy build_hierarchy(const Geometry& geometry) {
  Hierarchy hierarchy;
  if (!geometry.uv1.empty()) {
    Box range;
    for (const vec2& uv : geometry.uv1) range.add(vec3(uv, 0));
    hierarchy.uv1_offset = range.min;
    hierarchy.uv1_scale = max(vec2(range.size()), std::numeric_limits<float>::min());
  }
  std::vector<PackedVertex> corners;
  for (const uint32_t id : geometry.indices) {
    const vec3 normal = geometry.normals[id];
    const vec4 tangent = geometry.tangents.empty() ? vec4(1, 0, 0, 1) : geometry.tangents[id];
    const vec2 uv = geometry.uv0.empty() ? vec2(0) : geometry.uv0[id];
    const vec2 uv1 = geometry.uv1.empty() ? vec2(0) : (geometry.uv1[id] - hierarchy.uv1_offset) / hierarchy.uv1_scale;
    const vec4 color = geometry.colors.empty() ? vec4(1) : geometry.colors[id];
    corners.push_back({geometry.positions[id],
                       {shared::encode_frame(normal, tangent), uv.x, uv.y, glm::packUnorm2x16(uv1),
                        glm::packUnorm4x8(vec4(sqrt(vec3(color)), color.a))}});
  }
  append_clusters(corners, hierarchy);
  return hierarchy;
}

}  // namespace

std::vector<Hierarchy> build_hierarchies(const Scene&, const Level& level, Context& context) {
  context.begin_stage("meshes", level.meshes.size());
  std::vector<Hierarchy> hierarchies(level.meshes.size());
  tbb::parallel_for(size_t(0), hierarchies.size(), [&](size_t id) {
    hierarchies[id] = build_hierarchy(level.meshes[id].geometry);
    context.advance();
  });
  return hierarchies;
}

void add_proxies(Scene&, Level&, std::vector<Hierarchy>&, Context&) {}

}  // namespace sightline::bake
