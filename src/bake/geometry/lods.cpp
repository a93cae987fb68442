// Builds the hierarchies of a level's meshes, or finds them in the cache, and then its proxies.

#include <tbb/parallel_for.h>

#include "bake/geometry/geometry.hpp"
#include "bake/geometry/hierarchy_builder.hpp"
#include "pack/format.hpp"

namespace sightline::bake {
namespace {

using namespace lod;

std::vector<MeshUse> find_uses(const Scene& scene, const Level& level) {
  std::vector<MeshUse> uses(level.meshes.size());
  for (const Piece& piece : level.pieces) {
    if (pack::has(piece.flags, pack::PieceFlags::no_lod | pack::PieceFlags::occluder_only)) continue;
    MeshUse& use = uses[piece.mesh];
    use.self_contained = !use.materials.empty();
    if (std::ranges::count(use.materials, &scene.materials[piece.material]) == 0)
      use.materials.push_back(&scene.materials[piece.material]);
  }
  return uses;
}

}  // namespace

std::vector<Hierarchy> build_lods(Scene& scene, Level& level, Context& context) {
  context.begin_stage("mesh LOD", level.meshes.size());
  const Swatches swatches(scene.textures);
  const std::vector<MeshUse> uses = find_uses(scene, level);
  std::vector<Hierarchy> hierarchies(level.meshes.size());
  tbb::parallel_for(size_t(0), hierarchies.size(), [&](size_t id) {
    hierarchies[id] = build_hierarchy(level.meshes[id], uses[id], swatches);
    context.advance();
  });
  return hierarchies;
}

}  // namespace sightline::bake
