// Turns the scene's placements into pieces.

#include <tbb/parallel_for.h>

#include "bake/geometry/districts.hpp"
#include "bake/geometry/geometry.hpp"
#include "bake/geometry/mesh_cutting.hpp"

namespace sightline::bake {
namespace {

using namespace lod;

using pack::PieceFlags;

bool makes_pieces(const Marks& marks) { return marks.drawn || marks.occluder; }

PieceFlags flags_of(const Marks& marks, const Material& material) {
  const bool outside_sets = marks.dynamic || marks.excluded;
  const auto when = [](bool condition, PieceFlags flag) { return condition ? flag : PieceFlags::NONE; };
  return when(outside_sets, PieceFlags::outside_sets) |
         when(marks.drawn && !outside_sets && !marks.billboard && !marks.sways &&
                  material.alpha_mode != pack::AlphaMode::blended,
              PieceFlags::hides_in_sets) |
         when(marks.occluder, PieceFlags::occluder) | when(!marks.drawn, PieceFlags::occluder_only) |
         when(!marks.lod, PieceFlags::no_lod) | when(marks.billboard, PieceFlags::billboard) |
         when(!marks.cast_shadow, PieceFlags::no_shadow);
}

WorldBox swept_bounds(const Affine& world_from_mesh, const Box& bounds) {
  const WorldBox still = world_from_mesh * bounds;
  const dvec3 origin = world_from_mesh.translation;
  return WorldBox{origin, origin}.grown(length(max(abs(still.min - origin), abs(still.max - origin))));
}

std::vector<std::vector<Mesh>> cut_geometries(const Scene& scene, Context& context) {
  std::vector<GeometryUse> uses(scene.geometries.size());
  for (const Placement& placement : scene.placements) {
    if (!makes_pieces(scene.nodes[placement.node].marks)) continue;
    const mat3& axes = placement.world_from_mesh.linear;
    GeometryUse& use = uses[placement.geometry];
    use.metres_per_unit = max(use.metres_per_unit, vec3(length(axes[0]), length(axes[1]), length(axes[2])));
    ++use.placements;
  }
  std::vector<std::vector<Mesh>> parts(uses.size());
  tbb::parallel_for(size_t(0), uses.size(), [&](size_t id) {
    if (uses[id].placements > 0) {
      parts[id] = cut_geometry(scene.geometries[id], uses[id], context.settings().geometry.piece_size_m);
    }
    context.advance();
  });
  return parts;
}

/// Keeps the meshes that pieces use, in the order of their first use, so that neighbours share pages.
void adopt_meshes(std::vector<Mesh> meshes, Level& level) {
  std::vector<uint32_t> new_ids(meshes.size(), no_index);
  for (Piece& piece : level.pieces) {
    uint32_t& id = new_ids[piece.mesh];
    if (id == no_index) {
      id = uint32_t(level.meshes.size());
      level.meshes.push_back(std::move(meshes[piece.mesh]));
    }
    piece.mesh = id;
  }
}

}  // namespace

Level cut_level(const Scene& scene, Context& context) {
  context.begin_stage("pieces", scene.geometries.size());
  std::vector<Mesh> meshes;
  std::vector<uint32_t> first_mesh{0};
  for (std::vector<Mesh>& parts : cut_geometries(scene, context)) {
    std::ranges::move(parts, std::back_inserter(meshes));
    first_mesh.push_back(uint32_t(meshes.size()));
  }

  std::vector<Piece> pieces;
  pieces.reserve(scene.placements.size());
  for (const Placement& placement : scene.placements) {
    const Marks& marks = scene.nodes[placement.node].marks;
    if (!makes_pieces(marks)) continue;
    const Affine& transform = placement.world_from_mesh;
    for (uint32_t mesh = first_mesh[placement.geometry]; mesh < first_mesh[placement.geometry + 1]; ++mesh) {
      const Box& bounds = meshes[mesh].bounds;
      pieces.push_back({transform, marks.billboard ? swept_bounds(transform, bounds) : transform * bounds, mesh,
                        placement.material, placement.node, flags_of(marks, scene.materials[placement.material])});
    }
  }

  Level level;
  sort_into_districts(pieces, scene, level);
  adopt_meshes(std::move(meshes), level);
  return level;
}

}  // namespace sightline::bake
