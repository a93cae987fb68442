#include "bake/visibility/surfaces.hpp"

#include <tbb/parallel_for.h>

#include <map>

#include "pack/format.hpp"

namespace sightline::bake::visibility {
namespace {

using pack::PieceFlags;

/// Without a distance of its own, a model does not turn into an impostor within this many times a piece's size.
constexpr float impostor_sizes = 4;

Geometry make_unit_cube() {
  Geometry cube{.indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,  //
                            2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}};
  for (int corner = 0; corner < 8; ++corner) cube.positions.emplace_back(corner & 1, corner >> 1 & 1, corner >> 2);
  return cube;
}

bool in_sets(const Piece& piece) {
  return !pack::has(piece.flags, PieceFlags::outside_sets | PieceFlags::occluder_only | PieceFlags::proxy);
}

float hiding_distance_m(const Piece& piece, const Material& material, const Marks& marks) {
  if (!pack::has(piece.flags, PieceFlags::hides_in_sets) || material.alpha_mode == pack::AlphaMode::blended) return 0;
  if (!marks.impostor_distance_m) return std::numeric_limits<float>::infinity();
  return *marks.impostor_distance_m > 0 ? *marks.impostor_distance_m
                                        : impostor_sizes * float(length(piece.bounds.size()));
}

Hash hash_of_cutout(const Scene& scene, const Material& material) {
  const Hash factors = hash_of(material.alpha_cutoff, material.base_color.w());
  const pack::TextureUseT* use = material.base_color_texture.get();
  if (use == nullptr) return factors;
  return hash_of(factors, scene.textures[use->texture].hash, use->second_uv_set, use->wrap_u, use->wrap_v, use->u_axis,
                 use->v_axis, use->offset);
}

}  // namespace

Surfaces::Surfaces(const Scene& scene, const Level& level)
    : cutouts_(scene.materials.size()), unit_cube_(make_unit_cube()), surfaces_(level.pieces.size()) {
  tbb::parallel_for(size_t{0}, cutouts_.size(), [&](size_t index) {
    const Material& material = scene.materials[index];
    if (material.alpha_mode == pack::AlphaMode::cutout) cutouts_[index] = std::make_unique<CutoutMask>(scene, material);
  });
  tbb::parallel_for(size_t{0}, surfaces_.size(), [&](size_t piece) {
    if (in_sets(level.pieces[piece])) surfaces_[piece] = describe(scene, level, level.pieces[piece]);
  });
  join_lod_groups(scene, level);
}

Surface Surfaces::describe(const Scene& scene, const Level& level, const Piece& piece) const {
  if (pack::has(piece.flags, PieceFlags::billboard)) {
    const vec3 size = piece.bounds.size();
    return {.geometry = &unit_cube_,
            .world_from_mesh = {{size.x, 0, 0, 0, size.y, 0, 0, 0, size.z}, piece.bounds.min},
            .double_sided = true,
            .hash = hash_of(piece.bounds)};
  }
  const Mesh& mesh = level.meshes[piece.mesh];
  const Material& material = scene.materials[piece.material];
  Surface surface{.geometry = &mesh.geometry,
                  .world_from_mesh = piece.world_from_mesh,
                  .double_sided = material.double_sided,
                  .hides_within_m = hiding_distance_m(piece, material, scene.nodes[piece.node].marks)};
  surface.hash = hash_of(mesh.hash, piece.world_from_mesh.linear, piece.world_from_mesh.translation,
                         surface.double_sided, surface.hides_within_m);
  if (const CutoutMask* cutout = cutouts_[piece.material].get(); cutout != nullptr && !cutout->solid(mesh.geometry)) {
    surface.cutout = cutout;
    surface.hash = hash_of(surface.hash, hash_of_cutout(scene, material));
  }
  return surface;
}

void Surfaces::join_lod_groups(const Scene& scene, const Level& level) {
  std::map<uint32_t, uint64_t> levels_of_group;
  for (uint32_t id = 0; id < size(); ++id) {
    const Piece& piece = level.pieces[id];
    if (pack::has(piece.flags, PieceFlags::occluder_only | PieceFlags::proxy)) continue;
    const Marks& marks = scene.nodes[piece.node].marks;
    if (marks.lod_group == no_index) continue;
    // Levels past the last bit share it, and as they then hide nothing, neither does their group.
    constexpr uint32_t last_level = 63;
    Surface& surface = surfaces_[id];
    surface.lod_group = marks.lod_group;
    surface.lod_level = uint64_t{1} << std::min(marks.lod_level, last_level);
    if (marks.lod_level >= last_level) surface.hides_within_m = 0;
    levels_of_group[marks.lod_group] |= surface.lod_level;
  }
  for (Surface& surface : surfaces_) {
    if (surface.lod_group == no_index) continue;
    surface.lod_levels = levels_of_group[surface.lod_group];
    surface.hash = hash_of(surface.hash, surface.lod_level, surface.lod_levels);
  }
}

}  // namespace sightline::bake::visibility
