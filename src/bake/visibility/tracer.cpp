#include "bake/visibility/tracer.hpp"

#include <embree4/rtcore.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <unordered_map>

#include "base/error.hpp"

namespace sightline::bake::visibility {
namespace {

using EmbreeScene = std::unique_ptr<RTCSceneTy, void (*)(RTCScene)>;
using EmbreeGeometry = std::unique_ptr<RTCGeometryTy, void (*)(RTCGeometry)>;

/// One tree over all triangles is traced fastest, but takes time and memory to build. A level with more triangles
/// than this keeps its meshes as instances, except for the smallest.
constexpr size_t max_flat_level_triangles = 1'000'000;
constexpr size_t max_flat_mesh_triangles = 64;

EmbreeScene new_scene(RTCDevice device) {
  EmbreeScene scene(rtcNewScene(device), rtcReleaseScene);
  // Without the robust mode, whether a ray meets a triangle's edge depends on the tree around it.
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS);
  return scene;
}

struct TriangleBuffers {
  EmbreeGeometry geometry;
  vec3* positions = nullptr;
  uint32_t* indices = nullptr;
};

TriangleBuffers new_triangles(RTCDevice device, size_t vertices, size_t triangles) {
  TriangleBuffers buffers{{rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry}};
  buffers.positions = static_cast<vec3*>(rtcSetNewGeometryBuffer(buffers.geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0,
                                                                 RTC_FORMAT_FLOAT3, sizeof(vec3), vertices));
  buffers.indices = static_cast<uint32_t*>(rtcSetNewGeometryBuffer(buffers.geometry.get(), RTC_BUFFER_TYPE_INDEX, 0,
                                                                   RTC_FORMAT_UINT3, sizeof(uvec3), triangles));
  if (buffers.positions == nullptr || buffers.indices == nullptr) throw std::bad_alloc();
  return buffers;
}

uint32_t attach(const EmbreeGeometry& geometry, RTCScene scene) {
  rtcCommitGeometry(geometry.get());
  return rtcAttachGeometry(scene, geometry.get());
}

EmbreeScene build_mesh(RTCDevice device, const Geometry& geometry) {
  EmbreeScene scene = new_scene(device);
  const TriangleBuffers buffers = new_triangles(device, geometry.positions.size(), geometry.triangle_count());
  std::ranges::copy(geometry.positions, buffers.positions);
  std::ranges::copy(geometry.indices, buffers.indices);
  attach(buffers.geometry, scene.get());
  rtcCommitScene(scene.get());
  return scene;
}

/// The distance at which every level of a LOD group has hidden the rest of the ray.
float lod_group_end_m(const Surfaces& surfaces, const Surface& member, std::span<const Hit> hits) {
  float end_m = 0;
  for (uint64_t levels = member.lod_levels; levels != 0; levels &= levels - 1) {
    float level_end_m = unlimited;
    for (const Hit& hit : hits) {
      const Surface& surface = surfaces[hit.piece];
      if (hit.hides && surface.lod_group == member.lod_group && surface.lod_level == (levels & -levels)) {
        level_end_m = std::min(level_end_m, hit.distance_m);
      }
    }
    end_m = std::max(end_m, level_end_m);
  }
  return end_m;
}

}  // namespace

struct Tracer::Query : RTCRayQueryContext {
  const Tracer& tracer;
  const Ray& ray;
  Sight& sight;
};

Tracer::Tracer(const Surfaces& surfaces, const dvec3& origin_world)
    : surfaces_(surfaces),
      device_(rtcNewDevice(nullptr), rtcReleaseDevice),
      scene_(nullptr, rtcReleaseScene),
      traits_(surfaces.size()) {
  check_device();
  scene_ = new_scene(device_.get());

  size_t triangles = 0;
  for (uint32_t piece = 0; piece < surfaces.size(); ++piece) {
    if (surfaces[piece].geometry != nullptr) triangles += surfaces[piece].geometry->triangle_count();
  }
  const bool all_flat = triangles <= max_flat_level_triangles;
  std::vector<uint32_t> flat;
  std::vector<uint32_t> instanced;
  for (uint32_t piece = 0; piece < surfaces.size(); ++piece) {
    const Surface& surface = surfaces[piece];
    if (surface.geometry == nullptr) continue;
    traits_[piece] = {
        .double_sided = surface.double_sided,
        .always_hides = surface.hides_within_m == unlimited && !surface.cutout && surface.lod_group == no_index};
    (all_flat || surface.geometry->triangle_count() <= max_flat_mesh_triangles ? flat : instanced).push_back(piece);
  }
  if (!flat.empty()) add_flat(flat, origin_world);
  add_instances(instanced, origin_world);
  rtcCommitScene(scene_.get());
  check_device();

  // Embree's kernels for different instruction sets round differently.
  const auto supports = [&](RTCDeviceProperty property) { return rtcGetDeviceProperty(device_.get(), property); };
  hash_ = hash_of(origin_world, all_flat, supports(RTC_DEVICE_PROPERTY_VERSION),
                  supports(RTC_DEVICE_PROPERTY_NATIVE_RAY8_SUPPORTED),
                  supports(RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED));
}

void Tracer::add_flat(std::span<const uint32_t> pieces, const dvec3& origin_world) {
  size_t vertices = 0;
  for (const uint32_t piece : pieces) {
    const Surface& surface = surfaces_[piece];
    traits_[piece].first_flat_triangle = uint32_t(piece_of_flat_triangle_.size());
    traits_[piece].flipped = surface.world_from_mesh.mirrors();
    piece_of_flat_triangle_.insert(piece_of_flat_triangle_.end(), surface.geometry->triangle_count(), piece);
    vertices += surface.geometry->positions.size();
  }
  const TriangleBuffers buffers = new_triangles(device_.get(), vertices, piece_of_flat_triangle_.size());
  uint32_t vertex = 0;
  uint32_t* indices = buffers.indices;
  for (const uint32_t piece : pieces) {
    const Surface& surface = surfaces_[piece];
    for (const uint32_t index : surface.geometry->indices) *indices++ = vertex + index;
    for (const vec3& position : surface.geometry->positions) {
      buffers.positions[vertex++] = surface.world_from_mesh * dvec3(position) - origin_world;
    }
  }
  attach(buffers.geometry, scene_.get());
}

void Tracer::add_instances(std::span<const uint32_t> pieces, const dvec3& origin_world) {
  std::unordered_map<const Geometry*, size_t> mesh_of_geometry;
  std::vector<const Geometry*> geometries;
  std::vector<EmbreeScene> meshes;
  for (const uint32_t piece : pieces) {
    if (mesh_of_geometry.try_emplace(surfaces_[piece].geometry, geometries.size()).second) {
      geometries.push_back(surfaces_[piece].geometry);
      meshes.emplace_back(nullptr, rtcReleaseScene);
    }
  }
  tbb::parallel_for(size_t{0}, meshes.size(), [&](size_t mesh) {
    meshes[mesh] = build_mesh(device_.get(), *geometries[mesh]);
    check_device();
  });

  for (const uint32_t piece : pieces) {
    const Surface& surface = surfaces_[piece];
    glm::mat4x3 transform(surface.world_from_mesh.linear);
    transform[3] = surface.world_from_mesh.translation - origin_world;
    const EmbreeGeometry instance(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE), rtcReleaseGeometry);
    rtcSetGeometryInstancedScene(instance.get(), meshes[mesh_of_geometry[surface.geometry]].get());
    rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, glm::value_ptr(transform));
    const uint32_t id = attach(instance, scene_.get());
    check_device();
    piece_of_instance_.resize(id + 1);
    piece_of_instance_[id] = piece;
  }
}

void Tracer::check_device() const {
  const RTCError error = rtcGetDeviceError(device_.get());
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE) fail(ErrorCode::internal, "Embree failed: {}", rtcGetErrorString(error));
}

void Tracer::trace(const Ray& ray, Sight& sight) const {
  sight.hits.clear();
  sight.distance_m = ray.length_m;
  Query query{{}, *this, ray, sight};
  rtcInitRayQueryContext(&query);
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER;
  arguments.context = &query;
  arguments.filter = on_hit;

  RTCRayHit traced;
  traced.ray = {.org_x = ray.origin.x,
                .org_y = ray.origin.y,
                .org_z = ray.origin.z,
                .dir_x = ray.direction.x,
                .dir_y = ray.direction.y,
                .dir_z = ray.direction.z,
                .tfar = ray.length_m,
                .mask = ~0U};
  traced.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  rtcIntersect1(scene_.get(), &traced, &arguments);

  if (sight.hits.size() > 1) {
    const float limit_m = sight.distance_m + tie_margin_m(sight.distance_m);
    std::erase_if(sight.hits, [&](const Hit& hit) { return hit.distance_m > limit_m; });
  }
}

/// Embree offers hits in no particular order. Each is noted, and one that hides shortens the ray to a little beyond
/// itself, so that the surfaces that tie with it are still offered.
void Tracer::on_hit(const RTCFilterFunctionNArguments* arguments) {
  const Query& query = *static_cast<Query*>(arguments->context);
  const Tracer& tracer = query.tracer;
  // In the mesh's space for an instance, where the front is the same whether or not the instance is mirrored.
  RTCRay& ray = *reinterpret_cast<RTCRay*>(arguments->ray);
  const RTCHit& offered = *reinterpret_cast<RTCHit*>(arguments->hit);
  arguments->valid[0] = 0;

  const bool flat = offered.instID[0] == RTC_INVALID_GEOMETRY_ID;
  const uint32_t piece =
      flat ? tracer.piece_of_flat_triangle_[offered.primID] : tracer.piece_of_instance_[offered.instID[0]];
  const Traits traits = tracer.traits_[piece];
  const bool from_behind = offered.Ng_x * ray.dir_x + offered.Ng_y * ray.dir_y + offered.Ng_z * ray.dir_z > 0;
  if (from_behind != traits.flipped && !traits.double_sided) return;

  Hit& hit = query.sight.hits.emplace_back(piece, offered.primID - traits.first_flat_triangle, ray.tfar, true);
  float end_m = hit.distance_m;
  if (!traits.always_hides) {
    const Surface& surface = tracer.surfaces_[piece];
    hit.hides = hit.distance_m < surface.hides_within_m &&
                (surface.cutout == nullptr ||
                 surface.cutout->opaque(*surface.geometry, surface.world_from_mesh.linear, hit.triangle,
                                        {offered.u, offered.v}, query.ray.direction, hit.distance_m));
    if (!hit.hides) return;
    if (surface.lod_group != no_index) end_m = lod_group_end_m(tracer.surfaces_, surface, query.sight.hits);
  }
  if (end_m < query.sight.distance_m) {
    query.sight.distance_m = end_m;
    ray.tfar = std::min(end_m + 2 * tie_margin_m(end_m), query.ray.length_m);
    arguments->valid[0] = -1;
  }
}

}  // namespace sightline::bake::visibility
