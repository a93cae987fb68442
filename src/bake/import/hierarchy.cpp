#include "bake/import/hierarchy.hpp"

#include <glm/gtc/quaternion.hpp>

#include "bake/import/limits.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

dmat4 parent_from_node(Json node) {
  if (const Json listed = node["matrix"]) {
    std::array<double, 16> numbers{};
    listed.numbers(numbers);
    dmat4 matrix(1);
    for (int column = 0; column < 4; ++column) {
      for (int row = 0; row < 3; ++row) matrix[column][row] = numbers[column * 4 + row];
    }
    return matrix;
  }
  return compose(node["translation"].vector(dvec3(0)), node["rotation"].vector(dvec4(0, 0, 0, 1)),
                 node["scale"].vector(dvec3(1)));
}

void check_range(const dmat4& transform) {
  for (int column = 0; column < 4; ++column) {
    if (all(lessThanEqual(abs(transform[column]), dvec4(limits::coordinate)))) continue;
    fail(ErrorCode::invalid_input, "its position or scale is NaN, infinite or beyond {}", limits::coordinate);
  }
}

void adopt_children(const Gltf& gltf, Json node, std::vector<Node>& nodes, Hierarchy& tree) {
  for (const Json reference : node["children"].items()) {
    const Json child = gltf.element("nodes", reference);
    uint32_t& parent = tree.parents[child.index()];
    if (parent == node.index()) continue;
    if (parent != no_index) {
      fail(ErrorCode::invalid_input, "its child {} already belongs to {}; nodes must form a tree, with no cycle",
           label("node", child), label("node", parent, nodes[parent].name));
    }
    parent = node.index();
    nodes[parent].children.push_back(child.index());
  }
}

/// A node that no root leads to has a cycle above it.
void report_cycles(const Hierarchy& tree, const std::vector<Node>& nodes, Findings& findings) {
  std::vector<uint32_t> reached_from(nodes.size(), no_index);
  for (const uint32_t node : tree.order) reached_from[node] = node;
  for (uint32_t start = 0; start < nodes.size(); ++start) {
    if (reached_from[start] != no_index) continue;
    uint32_t node = start;
    for (; reached_from[node] == no_index; node = tree.parents[node]) reached_from[node] = start;
    if (reached_from[node] != start) continue;
    findings.add_error(label("node", node, nodes[node].name),
                       {ErrorCode::invalid_input, "it is its own ancestor; break the cycle of nodes"});
  }
}

/// Without any scene, every node is shown.
std::vector<bool> scene_roots(const Gltf& gltf, Findings& findings) {
  const uint32_t scene_count = gltf["scenes"].size();
  std::vector<bool> listed(gltf["nodes"].size(), scene_count == 0);
  if (scene_count == 0) return listed;
  const Json scene = gltf["scene"] ? gltf.element("scenes", gltf["scene"]) : gltf["scenes"].at(0);
  if (scene_count > 1) findings.warn(label("scene", scene), "the file has several scenes, and only this one is used");
  for (const Json root : scene["nodes"].items()) {
    findings.attempt([&] { return label("scene", scene); },
                     [&] { listed[gltf.element("nodes", root).index()] = true; });
  }
  return listed;
}

}  // namespace

Hierarchy read_hierarchy(const Gltf& gltf, double scale, std::vector<Node>& nodes, Findings& findings) {
  const Json list = gltf["nodes"];
  if (list.size() > limits::nodes) fail(ErrorCode::limit, "it has more than {} nodes; split the level", limits::nodes);
  nodes.resize(list.size());
  Hierarchy tree{.parents = std::vector(nodes.size(), no_index),
                 .world_from_node = std::vector(nodes.size(), dmat4(1)),
                 .in_scene = scene_roots(gltf, findings)};
  for (const Json node : list.items()) {
    nodes[node.index()].name = name_of(node);
    findings.attempt([&] { return label("node", node); }, [&] { adopt_children(gltf, node, nodes, tree); });
  }

  for (uint32_t node = 0; node < nodes.size(); ++node) {
    if (tree.parents[node] == no_index) tree.order.push_back(node);
  }
  const dmat4 world_from_file{dmat3(scale)};
  for (size_t next = 0; next < tree.order.size(); ++next) {
    const uint32_t node = tree.order[next];
    const uint32_t parent = tree.parents[node];
    tree.order.insert(tree.order.end(), nodes[node].children.begin(), nodes[node].children.end());
    if (parent != no_index && tree.in_scene[parent]) tree.in_scene[node] = true;
    const auto place = [&] {
      const dmat4 world =
          (parent == no_index ? world_from_file : tree.world_from_node[parent]) * parent_from_node(list.at(node));
      check_range(world);
      tree.world_from_node[node] = world;
      nodes[node].world_from_node = {mat3(world), world[3]};
    };
    findings.attempt([&] { return label("node", list.at(node)); }, place);
  }
  report_cycles(tree, nodes, findings);
  return tree;
}

dmat4 compose(const dvec3& translation, const dvec4& rotation, const dvec3& scale) {
  // A quaternion of length zero is normalised to no rotation.
  const dmat3 axes = mat3_cast(normalize(glm::dquat(rotation.w, rotation.x, rotation.y, rotation.z)));
  return {dvec4(axes[0] * scale.x, 0), dvec4(axes[1] * scale.y, 0), dvec4(axes[2] * scale.z, 0), dvec4(translation, 1)};
}

std::optional<Affine> invertible(const dmat4& transform) {
  check_range(transform);
  dmat3 linear(transform);
  // Of a map that flattens, the cofactor matrix takes the lost direction to the normal of the plane that is left.
  const dmat3 cofactors(cross(linear[1], linear[2]), cross(linear[2], linear[0]), cross(linear[0], linear[1]));
  const auto norm = [](const dmat3& m) { return length(dvec3(length(m[0]), length(m[1]), length(m[2]))); };
  const double size = norm(linear);
  const double area = norm(cofactors);
  if (size < 1e-10 || area < 1e-12 * size * size) return std::nullopt;
  constexpr double least_thickness = 1e-6;  // Relative to the size: ten times the rounding of a float.
  if (std::abs(determinant(linear)) < area * size * least_thickness / 10)
    linear += cofactors * (size * least_thickness / area);
  const Affine result{mat3(linear), transform[3]};
  return std::isnormal(determinant(result.linear)) ? std::optional(result) : std::nullopt;
}

}  // namespace sightline::bake
