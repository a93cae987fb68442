#include "bake/import/meshes.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "bake/import/accessor.hpp"
#include "bake/import/limits.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

Json instance_attributes(Json node) { return node.extension("EXT_mesh_gpu_instancing")["attributes"]; }

}  // namespace

void MeshReader::add(Json node, bool drawn) {
  const Json mesh = gltf_.element("meshes", node["mesh"]);
  Pose pose;
  for (const Json weight : (node["weights"] ? node : mesh)["weights"].items()) {
    pose.morph_weights.push_back(std::clamp(weight.number(), -limits::coordinate, limits::coordinate));
  }

  // glTF places a skinned mesh by its joints alone. The first one's matrix is taken out as the mesh's transform,
  // which keeps the vertices near their origin and a mirrored skeleton's triangles facing the right way.
  dmat4 world_from_mesh = tree_.world_from_node[node.index()];
  if (node["skin"] && mesh["primitives"].at(0)["attributes"]["JOINTS_0"]) {
    const std::vector<dmat4> joints = joint_matrices(gltf_.element("skins", node["skin"]));
    world_from_mesh = joints.front();
    if (determinant(world_from_mesh) == 0) world_from_mesh = compose(world_from_mesh[3], dvec4(0), dvec3(1));
    const dmat4 mesh_from_world = inverse(world_from_mesh);
    for (const dmat4& joint : joints) pose.joints.emplace_back(mesh_from_world * joint);
  }

  const std::vector<Part>& parts = parts_of(node, mesh, std::move(pose), drawn);
  if (parts.empty()) return;
  const Json instanced = instance_attributes(node);
  const size_t instance_count = instanced.size() == 0 ? 1 : Accessor(gltf_, instanced.at(0)).size();
  placement_count_ += instance_count * parts.size();
  if (placement_count_ > limits::placements) {
    fail(ErrorCode::limit, "the level places more than {} primitives; split it", limits::placements);
  }
  uses_.push_back({node, &parts, instance_count, world_from_mesh});
}

const std::vector<MeshReader::Part>& MeshReader::parts_of(Json node, Json mesh, Pose pose, bool drawn) {
  const Hash pose_hash = hash_of(pose.morph_weights, pose.joints);
  const auto [entry, is_new] = parts_.try_emplace(hash_of(mesh.index(), drawn, pose_hash));
  if (!is_new) return entry->second;

  const auto shared_pose = std::make_shared<const Pose>(std::move(pose));
  for (const Json primitive : mesh["primitives"].items()) {
    if (!has_triangles(primitive)) {
      findings_.warn(label("node", node), "its points and lines are skipped");
      continue;
    }
    const uint32_t material = materials_.add(drawn ? primitive["material"] : Json());
    const VertexNeeds& needs = materials_.needs(material);
    Hash key = hash_of(pose_hash, needs);
    for (const char* part : {"attributes", "indices", "mode", "targets", "extensions"}) {
      key = hash_of(key, primitive[part].hash());
    }
    if (!job_numbers_.contains(key)) {
      const uint64_t triangles = declared_triangle_count(gltf_, primitive);
      if (triangles_ + triangles > limits::triangles) {
        fail(ErrorCode::limit, "the distinct meshes have more than {} triangles; instance them or split the level",
             limits::triangles);
      }
      triangles_ += triangles;
      job_numbers_[key] = uint32_t(jobs_.size());
      jobs_.push_back({primitive, node, needs, shared_pose});
    }
    entry->second.push_back({job_numbers_[key], material});
  }
  return entry->second;
}

std::vector<dmat4> MeshReader::joint_matrices(Json skin) const {
  std::vector<dmat4> matrices;
  for (const Json joint : skin["joints"].items()) {
    matrices.push_back(tree_.world_from_node[gltf_.element("nodes", joint).index()]);
  }
  if (matrices.empty()) skin.reject("has no joints");
  if (const Json reference = skin["inverseBindMatrices"]) {
    const Accessor binds(gltf_, reference);
    if (binds.size() < matrices.size() || binds.format().width != 16) reference.reject("needs a MAT4 for each joint");
    for (size_t i = 0; i < matrices.size(); ++i) {
      matrices[i] *= dmat4(mat4(binds.vector(i, 0), binds.vector(i, 4), binds.vector(i, 8), binds.vector(i, 12)));
    }
  }
  return matrices;
}

void MeshReader::place(const Use& use, std::vector<Placement>& placements) const {
  const Json instanced = instance_attributes(use.node);
  const auto column = [&](std::string_view name, const vec4& fallback) {
    std::optional<Accessor> values;
    if (instanced[name]) values.emplace(gltf_, instanced[name]);
    if (values && values->size() != use.instance_count) instanced.reject("has lists of different lengths");
    return [values, fallback](size_t i) { return dvec4(values ? values->vector(i) : fallback); };
  };
  const auto translation = column("TRANSLATION", vec4(0));
  const auto rotation = column("ROTATION", vec4(0, 0, 0, 1));
  const auto scale = column("SCALE", vec4(1));

  bool any_placed = false;
  for (size_t i = 0; i < use.instance_count; ++i) {
    const auto transform = invertible(use.world_from_mesh * compose(translation(i), rotation(i), scale(i)));
    if (!transform) continue;
    any_placed = true;
    for (const Part& part : *use.parts) {
      if (jobs_[part.job].geometry.indices.empty()) continue;
      placements.push_back({use.node.index(), part.job, part.material, *transform});
    }
  }
  if (!any_placed) findings_.warn(label("node", use.node), "left out, because its scale is zero");
}

void MeshReader::decode(Context& context) {
  context.begin_stage("import", jobs_.size());
  tbb::enumerable_thread_specific<PrimitiveReader> readers;
  tbb::parallel_for(size_t(0), jobs_.size(), [&](size_t number) {
    Job& job = jobs_[number];
    const auto name = [&] { return label("node", job.node); };
    const auto warn = [&](const std::string& problem) { findings_.warn(name(), problem); };
    findings_.attempt(name, [&] {
      job.geometry = readers.local().read(gltf_, job.primitive, job.needs, *job.pose, warn);
      job.hash = job.geometry.hash();
      if (job.geometry.indices.empty()) warn("a primitive is left out, because none of its triangles has an area");
    });
    context.advance();
  });
}

void MeshReader::finish(Scene& scene, Context& context) {
  decode(context);
  scene.placements.reserve(placement_count_);
  for (const Use& use : uses_) {
    findings_.attempt([&] { return label("node", use.node); }, [&] { place(use, scene.placements); });
  }
  std::unordered_map<Hash, uint32_t> stored;
  for (Placement& placement : scene.placements) {
    Job& job = jobs_[placement.geometry];
    const auto [entry, is_new] = stored.try_emplace(job.hash, scene.geometries.size());
    if (is_new) scene.geometries.push_back(std::move(job.geometry));
    placement.geometry = entry->second;
  }
}

}  // namespace sightline::bake
