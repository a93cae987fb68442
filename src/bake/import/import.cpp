#include "bake/import/import.hpp"

#include <algorithm>
#include <numbers>

#include "bake/import/marks.hpp"
#include "bake/import/meshes.hpp"
#include "bake/import/surface.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

/// None for an orthographic camera, or one whose view makes no sense. glTF has a camera's scale ignored.
std::optional<Camera> read_camera(Json camera, const dmat4& world_from_node) {
  const double fov_radians = camera["perspective"]["yfov"].number();
  const vec3 back = direction_of(world_from_node[2]);
  const vec3 right = direction_of(cross(dvec3(world_from_node[1]), dvec3(back)));
  if (fov_radians < 1e-4 || fov_radians >= std::numbers::pi || right == vec3(0)) return std::nullopt;
  return Camera{{{right, cross(back, right), back}, world_from_node[3]}, float(fov_radians)};
}

enum class Purpose { level, navmesh };

void read_scene(const Gltf& gltf, Purpose purpose, Scene& scene, Findings& findings, Context& context) {
  const ImportSettings& settings = context.settings().import;
  gltf.check_extensions(findings);
  Hierarchy tree = read_hierarchy(gltf, settings.scale, scene.nodes, findings);
  if (purpose == Purpose::level) read_marks(gltf, settings.rules, tree, scene.nodes, findings);

  MaterialReader materials(gltf, findings);
  MeshReader meshes(gltf, tree, materials, findings);
  for (const Json node : gltf["nodes"].items()) {
    const uint32_t index = node.index();
    if (index % 4096 == 0) context.advance(0);
    if (!tree.in_scene[index]) continue;
    const auto read_contents = [&] {
      if (node["mesh"]) meshes.add(node, purpose == Purpose::level && scene.nodes[index].marks.drawn);
      if (node["camera"] && !scene.camera) {
        scene.camera = read_camera(gltf.element("cameras", node["camera"]), tree.world_from_node[index]);
      }
    };
    findings.attempt([&] { return label("node", node); }, read_contents);
  }
  meshes.finish(scene, context);
  materials.finish(scene);
}

Scene read_file(const std::filesystem::path& path, Purpose purpose, Context& context) try {
  context.begin_stage("import");
  Scene scene{.name = path.filename().string()};
  Findings findings;
  read_scene(Gltf(path, context.settings().import.project_folder), purpose, scene, findings, context);
  findings.report_warnings(scene.name, context);
  findings.throw_errors();
  if (scene.placements.empty()) fail(ErrorCode::invalid_input, "its scene has no triangles; export it with its meshes");
  const auto is_drawn = [&](const Placement& placement) { return scene.nodes[placement.node].marks.drawn; };
  if (std::ranges::none_of(scene.placements, is_drawn)) {
    fail(ErrorCode::invalid_input,
         "nothing is left to draw: every mesh is marked as a nav mesh, a volume, a collider or an occluder");
  }
  return scene;
} catch (const Error& error) {
  if (error.code() == ErrorCode::cancelled) throw;
  fail(error.code(), "{}: {}", path.string(), error.what());
}

}  // namespace

Scene import_scene(const std::filesystem::path& path, Context& context) {
  return read_file(path, Purpose::level, context);
}

Scene import_navmesh(const std::filesystem::path& path, Context& context) {
  return read_file(path, Purpose::navmesh, context);
}

}  // namespace sightline::bake
