#include "bake/geometry/mesh_use.hpp"

#include <algorithm>

#include "pack/format.hpp"

namespace sightline::bake::lod {
namespace {

/// With fewer pieces than this, too little is known of a mesh's neighbours, and little is to be saved.
constexpr uint32_t many_pieces = 8;
/// How many of a mesh's pieces are examined for neighbours, at least.
constexpr uint32_t examined_pieces = 32;
/// In sizes of the mesh.
constexpr float flush = 0.03F;

/// The axes of `piece` along which `other` begins where it ends.
glm::bvec3 flush_axes(const Level& level, const Piece& piece, const Piece& other) {
  if (&piece == &other || !piece.bounds.grown(length(piece.bounds.size()) * flush).overlaps(other.bounds))
    return glm::bvec3(false);
  const mat3 mesh_from_world = inverse(piece.world_from_mesh.linear);
  const Affine mesh_from_other{
      mesh_from_world * other.world_from_mesh.linear,
      dmat3(mesh_from_world) * (other.world_from_mesh.translation - piece.world_from_mesh.translation)};
  const WorldBox theirs = mesh_from_other * level.meshes[other.mesh].bounds;
  const Box& own = level.meshes[piece.mesh].bounds;
  const vec3 gap = min(abs(vec3(theirs.min) - own.max), abs(vec3(theirs.max) - own.min));
  return lessThanEqual(gap, own.size() * flush);
}

/// Flags the meshes that share a node with others, and so may share borders with them.
std::vector<uint8_t> find_patches(const Level& level) {
  uint32_t nodes = 0;
  for (const Piece& piece : level.pieces) nodes = std::max(nodes, piece.node + 1);
  std::vector<uint32_t> first_piece(nodes, no_index);
  std::vector<uint8_t> patches(level.meshes.size());
  for (uint32_t id = 0; id < level.pieces.size(); ++id) {
    uint32_t& first = first_piece[level.pieces[id].node];
    if (first == no_index) first = id;
    if (first != id) patches[level.pieces[first].mesh] = patches[level.pieces[id].mesh] = 1;
  }
  return patches;
}

}  // namespace

std::vector<MeshUse> find_uses(const Level& level) {
  std::vector<uint32_t> counts(level.meshes.size());
  for (const Piece& piece : level.pieces) ++counts[piece.mesh];
  const std::vector<uint8_t> patches = find_patches(level);

  std::vector<MeshUse> uses(level.meshes.size());
  std::vector<uint32_t> seen(level.meshes.size());
  for (const District& district : level.districts) {
    const std::span<const Piece> pieces = std::span(level.pieces).subspan(district.first_piece, district.piece_count);
    for (const Piece& piece : pieces) {
      if (pack::has(piece.flags, pack::PieceFlags::no_lod | pack::PieceFlags::occluder_only)) continue;
      MeshUse& use = uses[piece.mesh];
      if (use.materials.empty() || use.materials.back() != piece.material) use.materials.push_back(piece.material);
      use.instanced = counts[piece.mesh] >= many_pieces;
      use.self_contained = use.instanced && patches[piece.mesh] == 0;
      if (!use.instanced) {
        use.meets = glm::bvec3(true);
      } else if (seen[piece.mesh]++ % std::max(counts[piece.mesh] / examined_pieces, 1U) == 0) {
        for (const Piece& other : pieces) use.meets = use.meets || flush_axes(level, piece, other);
      }
    }
  }
  for (MeshUse& use : uses) {
    std::ranges::sort(use.materials);
    use.materials.erase(std::ranges::unique(use.materials).begin(), use.materials.end());
  }
  return uses;
}

}  // namespace sightline::bake::lod
