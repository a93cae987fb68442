// The tree of nodes, checked and composed.
#pragma once

#include "bake/import/gltf.hpp"
#include "bake/scene.hpp"

namespace sightline::bake {

/// All lists but `order` are indexed by node.
struct Hierarchy {
  std::vector<uint32_t> parents;  ///< no_index for a root.
  /// Parents come before their children. Nodes in or below a cycle are left out.
  std::vector<uint32_t> order;
  std::vector<dmat4> world_from_node;
  std::vector<bool> in_scene;  ///< Part of the scene that the file shows by default.
};

/// Also fills `nodes`, but for their marks. `scale` is in metres per unit of the file.
Hierarchy read_hierarchy(const Gltf& gltf, double scale, std::vector<Node>& nodes, Findings& findings);

/// `rotation` is a quaternion of any length, with its real part last.
dmat4 compose(const dvec3& translation, const dvec4& rotation, const dvec3& scale);

/// The transform of a mesh, in a form that can be inverted: one that flattens the mesh leaves it a trace of
/// thickness. None if it leaves only a line or a point.
std::optional<Affine> invertible(const dmat4& transform);

}  // namespace sightline::bake
