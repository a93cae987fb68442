#include "bake/import/meshes.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "bake/import/accessor.hpp"
#include "bake/import/limits.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

void check_placement_count(uint64_t count) {
  if (count <= limits::placements) return;
  fail(ErrorCode::limit, "the level places more than {} primitives; split it", limits::placements);
}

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
  const std::vector<dmat4> instances = instance_matrices(node.extension("EXT_mesh_gpu_instancing")["attributes"]);
  check_placement_count(placements_.size() + instances.size() * parts.size());
  const size_t before = placements_.size();
  for (const dmat4& instance : instances) {
    if (const std::optional<Affine> transform = invertible(world_from_mesh * instance)) {
      for (const Part& part : parts) placements_.push_back({node.index(), part.job, part.material, *transform});
    }
  }
  if (placements_.size() == before) findings_.warn(label("node", node), "left out, because its scale is zero");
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

/// EXT_mesh_gpu_instancing. Without it there is one instance, where the node is.
std::vector<dmat4> MeshReader::instance_matrices(Json attributes) const {
  if (attributes.size() == 0) return {dmat4(1)};
  const size_t count = Accessor(gltf_, attributes.at(0)).size();
  check_placement_count(count);
  const auto column = [&](std::string_view name, const vec4& fallback) {
    std::optional<Accessor> values;
    if (attributes[name]) values.emplace(gltf_, attributes[name]);
    if (values && values->size() != count) attributes.reject("has lists of different lengths");
    return [values, fallback](size_t i) { return dvec4(values ? values->vector(i) : fallback); };
  };
  const auto translation = column("TRANSLATION", vec4(0));
  const auto rotation = column("ROTATION", vec4(0, 0, 0, 1));
  const auto scale = column("SCALE", vec4(1));
  std::vector<dmat4> matrices(count);
  for (size_t i = 0; i < count; ++i) matrices[i] = compose(translation(i), rotation(i), scale(i));
  return matrices;
}

void MeshReader::decode(Context& context) {
  context.begin_stage("import", jobs_.size());
  tbb::enumerable_thread_specific<PrimitiveReader> readers;
  tbb::parallel_for(size_t(0), jobs_.size(), [&](size_t number) {
    Job& job = jobs_[number];
    const auto place = [&] { return label("node", job.node); };
    const auto warn = [&](const std::string& problem) { findings_.warn(place(), problem); };
    findings_.attempt(place, [&] {
      job.geometry = readers.local().read(gltf_, job.primitive, job.needs, *job.pose, warn);
      job.hash = job.geometry.hash();
      if (job.geometry.indices.empty()) warn("a primitive is left out, because none of its triangles has an area");
    });
    context.advance();
  });
}

void MeshReader::finish(Scene& scene, Context& context) {
  decode(context);
  std::erase_if(placements_,
                [&](const Placement& placement) { return jobs_[placement.geometry].geometry.indices.empty(); });
  std::unordered_map<Hash, uint32_t> stored;
  for (Placement& placement : placements_) {
    Job& job = jobs_[placement.geometry];
    const auto [entry, is_new] = stored.try_emplace(job.hash, scene.geometries.size());
    if (is_new) scene.geometries.push_back(std::move(job.geometry));
    placement.geometry = entry->second;
  }
  scene.placements = std::move(placements_);
}

}  // namespace sightline::bake
