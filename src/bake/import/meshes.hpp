// Turns the meshes of nodes into placements and geometries.
#pragma once

#include <unordered_map>

#include "bake/import/hierarchy.hpp"
#include "bake/import/materials.hpp"

namespace sightline::bake {

/// Nodes are added one by one, which is quick; finish() then decodes each distinct primitive once, in parallel.
class MeshReader {
 public:
  MeshReader(const Gltf& gltf, const Hierarchy& tree, MaterialReader& materials, Findings& findings)
      : gltf_(gltf), tree_(tree), materials_(materials), findings_(findings) {}

  /// For a node that has a mesh. One that is not `drawn` gets no material of its own.
  void add(Json node, bool drawn);
  /// Sets the scene's geometries and placements. The latter have MaterialReader's provisional numbers.
  void finish(Scene& scene, Context& context);

 private:
  struct Job {
    Json primitive;
    Json node;  ///< The first that uses it, for messages.
    VertexNeeds needs;
    std::shared_ptr<const Pose> pose;
    Geometry geometry;
    Hash hash;
  };
  struct Part {
    uint32_t job = 0;
    uint32_t material = 0;
  };
  struct Use {
    Json node;
    const std::vector<Part>* parts = nullptr;
    size_t instance_count = 1;
    dmat4 world_from_mesh;
  };

  const std::vector<Part>& parts_of(Json node, Json mesh, Pose pose, bool drawn);
  std::vector<dmat4> joint_matrices(Json skin) const;
  void decode(Context& context);
  /// The placements get a job's number for a geometry.
  void place(const Use& use, std::vector<Placement>& placements) const;

  const Gltf& gltf_;
  const Hierarchy& tree_;
  MaterialReader& materials_;
  Findings& findings_;
  std::unordered_map<Hash, std::vector<Part>> parts_;  ///< Of a mesh in a pose.
  std::unordered_map<Hash, uint32_t> job_numbers_;
  std::vector<Job> jobs_;
  std::vector<Use> uses_;
  uint64_t placement_count_ = 0;
  uint64_t triangles_ = 0;
};

}  // namespace sightline::bake
