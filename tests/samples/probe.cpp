#include "probe.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "bake/import/import.hpp"
#include "support/files.hpp"

namespace sightline::test {
namespace {

struct Query : RTCRayQueryContext {
  std::vector<Probe::Hit> hits;
};

/// Records a hit and rejects it, so that the ray goes on to find them all.
void record(const RTCFilterFunctionNArguments* arguments) {
  const RTCHit hit = rtcGetHitFromHitN(arguments->hit, 1, 0);
  static_cast<Query*>(arguments->context)
      ->hits.push_back({RTCRayN_tfar(arguments->ray, 1, 0), hit.geomID, normalize(vec3(hit.Ng_x, hit.Ng_y, hit.Ng_z))});
  arguments->valid[0] = 0;
}

}  // namespace

bake::Scene read_back(std::span<const std::byte> glb) {
  const ScratchFolder folder;
  write_file(folder / "sample.glb", {reinterpret_cast<const char*>(glb.data()), glb.size()});
  const BakeDef def{.on_warning = [](std::string_view warning) { ADD_FAILURE() << warning; }};
  bake::Context context(def);
  return bake::import_scene(folder / "sample.glb", context);
}

Probe::Probe(const bake::Scene& scene) {
  for (const bake::Placement& placement : scene.placements) {
    const bake::Geometry& mesh = scene.geometries[placement.geometry];
    double_sided_.push_back(scene.materials[placement.material].double_sided);
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* positions = static_cast<vec3*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                                                 sizeof(vec3), mesh.positions.size()));
    std::ranges::transform(mesh.positions, positions,
                           [&](vec3 position) { return vec3(placement.world_from_mesh * dvec3(position)); });
    auto* indices = static_cast<uint32_t*>(rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                                                   sizeof(uvec3), mesh.triangle_count()));
    std::ranges::copy(mesh.indices, indices);
    if (placement.world_from_mesh.mirrors()) std::reverse(indices, indices + mesh.indices.size());
    rtcSetGeometryIntersectFilterFunction(geometry, record);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(rays_.get(), geometry);
    rtcReleaseGeometry(geometry);
  }
  rtcSetSceneFlags(rays_.get(), RTC_SCENE_FLAG_ROBUST);
  rtcSetSceneBuildQuality(rays_.get(), RTC_BUILD_QUALITY_LOW);
  rtcCommitScene(rays_.get());
}

std::vector<Probe::Hit> Probe::hits(vec3 origin, vec3 direction) const {
  Query query;
  rtcInitRayQueryContext(&query);
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.context = &query;
  RTCRayHit ray{{origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, 1e9f, ~0U}};
  rtcIntersect1(rays_.get(), &ray, &arguments);
  std::erase_if(query.hits,
                [&](const Hit& hit) { return dot(hit.normal, direction) > 0 && !double_sided_[hit.placement]; });
  std::ranges::sort(query.hits, {}, &Hit::distance_m);
  return query.hits;
}

}  // namespace sightline::test
