#pragma once

#include "bake/import/hierarchy.hpp"

namespace sightline::bake {

/// Sets the marks of the nodes in the scene, and takes those that are not to be imported out of it.
void read_marks(const Gltf& gltf, std::span<const MarkRule> rules, Hierarchy& tree, std::vector<Node>& nodes,
                Findings& findings);

}  // namespace sightline::bake
