#include "bake/geometry/districts.hpp"

#include <algorithm>
#include <map>

#include "bake/geometry/spatial_order.hpp"
#include "bake/geometry/vectors.hpp"
#include "pack/format.hpp"
#include "pack/vertex.h"

namespace sightline::bake::lod {
namespace {

using pack::PieceFlags;

/// `_LOD1` takes over when its group's diagonal is this many pixels long, and each further level at half of that.
constexpr float first_lod_pixels = 256;
/// Sizes from 2^-1 up to 2^5 metres are one class. Outside those, each class spans a factor of 2^3.
constexpr int least_usual_exponent = -1;
constexpr int first_large_exponent = 5;
constexpr int class_exponents = 3;

/// Only pieces of one kind share a district.
struct Kind {
  PieceFlags flags = PieceFlags::NONE;
  bool replaceable = false;
  int size_class = 0;

  auto operator<=>(const Kind&) const = default;
};

Kind kind_of(const Piece& piece, const Scene& scene) {
  return {piece.flags & (PieceFlags::outside_sets | PieceFlags::occluder_only), proxy_may_replace(piece, scene),
          size_class(piece)};
}

/// The pieces of an authored LOD group, by level.
struct LodGroup {
  std::map<uint32_t, std::vector<Located>> levels;
  WorldBox bounds;
  bool switches = true;
};

void add_district(std::span<const Located> members, std::span<const Piece> pieces, Level& level) {
  District& district = level.districts.emplace_back();
  district.first_piece = uint32_t(level.pieces.size());
  district.piece_count = uint32_t(members.size());
  for (const Located& member : members) {
    level.pieces.push_back(pieces[member.id]);
    district.bounds.add(pieces[member.id].bounds);
  }
  level.bounds.add(district.bounds);
}

/// A level may need several districts. They all get the group's bounds and one error, so they switch as one.
void add_chain(LodGroup& group, std::span<const Piece> pieces, Level& level) {
  size_t finer = level.districts.size();
  float error_m = 0;
  for (auto& [lod_level, members] : group.levels) {
    const size_t first = level.districts.size();
    for (; finer < first; ++finer) level.districts[finer].parent = uint32_t(first);
    for (const std::span<Located> leaf : sort_into_leaves(members, shared::max_district_pieces)) {
      add_district(leaf, pieces, level);
      level.districts.back().bounds = group.bounds;
      level.districts.back().error_m = error_m;
    }
    level.bounds.add(group.bounds);
    if (!group.switches) break;
    error_m = error_m > 0 ? error_m * 2 : float(length(group.bounds.size())) / first_lod_pixels;
  }
}

}  // namespace

bool proxy_may_replace(const Piece& piece, const Scene& scene) {
  constexpr PieceFlags kept = PieceFlags::outside_sets | PieceFlags::occluder_only | PieceFlags::no_lod |
                              PieceFlags::billboard | PieceFlags::proxy;
  return !pack::has(piece.flags, kept) && scene.materials[piece.material].alpha_mode != pack::AlphaMode::blended &&
         scene.nodes[piece.node].marks.lod_group == no_index;
}

int size_class(const Piece& piece) {
  const int exponent = std::ilogb(std::max(largest(piece.bounds.size()), 1e-6));
  if (exponent < least_usual_exponent) return -divide_up(least_usual_exponent - exponent, class_exponents);
  return exponent < first_large_exponent ? 0 : 1 + (exponent - first_large_exponent) / class_exponents;
}

void sort_into_districts(std::span<const Piece> pieces, const Scene& scene, Level& level) {
  std::map<Kind, std::vector<Located>> kinds;
  std::map<uint32_t, LodGroup> lod_groups;
  for (uint32_t id = 0; id < pieces.size(); ++id) {
    const Piece& piece = pieces[id];
    const Marks& marks = scene.nodes[piece.node].marks;
    if (marks.lod_group == no_index || !marks.drawn) {
      kinds[kind_of(piece, scene)].push_back({piece.bounds.center(), id});
      continue;
    }
    LodGroup& group = lod_groups[marks.lod_group];
    group.levels[marks.lod_level].push_back({piece.bounds.center(), id});
    group.bounds.add(piece.bounds);
    group.switches &= marks.lod;
  }

  level.pieces.reserve(pieces.size());
  for (auto& [kind, members] : kinds) {
    for (const std::span<Located> leaf : sort_into_leaves(members, shared::max_district_pieces)) {
      add_district(leaf, pieces, level);
    }
  }
  std::vector<Located> groups;
  groups.reserve(lod_groups.size());
  for (const auto& [id, group] : lod_groups) groups.push_back({group.bounds.center(), id});
  sort_into_leaves(groups, shared::max_district_pieces);
  for (const Located& group : groups) add_chain(lod_groups[group.id], pieces, level);
}

}  // namespace sightline::bake::lod
