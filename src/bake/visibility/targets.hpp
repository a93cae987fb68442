// What sets are made of while they are baked, and what aiming rays at it needs.
#pragma once

#include <optional>
#include <unordered_map>

#include "bake/geometry/box_tree.hpp"
#include "bake/visibility/random.hpp"
#include "bake/visibility/surfaces.hpp"

namespace sightline::bake::visibility {

/// Pieces that are listed together: one piece, with its exact duplicates and the rest of its LOD group.
struct Target {
  /// Stands for its content and place, so it stays the same when other things change.
  uint64_t key = 0;
  Box bounds;
  uint32_t first_piece = 0;
  uint32_t piece_count = 0;
  uint32_t triangles = 0;
};

/// The targets of a level, in bake space and in order of key. So whatever is done in their order does not depend on
/// piece ids, which shift all over a level when something in it moves.
class Targets {
 public:
  Targets(const Level& level, const Surfaces& surfaces, const dvec3& origin_world);

  uint32_t size() const { return uint32_t(targets_.size()); }
  const Target& operator[](uint32_t target) const { return targets_[target]; }
  std::span<const uint32_t> pieces(uint32_t target) const {
    return std::span(pieces_).subspan(targets_[target].first_piece, targets_[target].piece_count);
  }
  uint32_t of_piece(uint32_t piece) const { return target_of_piece_[piece]; }
  std::optional<uint32_t> find(uint64_t key) const;
  const Box& bounds() const { return bounds_; }

  /// The targets whose bounds overlap the box, in ascending order.
  std::vector<uint32_t> overlapping(const Box& box) const;

  /// A random point of the target that faces the eye, often on an edge or a corner; none if a few tries find none.
  std::optional<vec3> aim(uint32_t target, const vec3& eye, Random& random) const;

 private:
  struct Facet {
    vec3 corner;
    vec3 normal;
    std::array<vec3, 2> edges;
  };
  /// Some triangles of a mesh, to be picked by area.
  struct Facets {
    explicit Facets(const Geometry& geometry);

    std::vector<Facet> facets;
    std::array<uint8_t, 256> picks{};
  };
  struct Shape {
    const Facets* facets = nullptr;
    mat3 linear{1};
    mat3 inverse{1};
    vec3 translation{0};
    bool double_sided = false;
  };

  void group_pieces(const Level& level, const Surfaces& surfaces, const dvec3& origin_world);

  std::vector<Target> targets_;
  std::vector<uint32_t> pieces_;
  std::vector<Shape> shapes_;  ///< In step with `pieces_`.
  std::vector<uint32_t> target_of_piece_;
  std::unordered_map<const Geometry*, Facets> facets_;
  Box bounds_;
  std::optional<lod::BoxTree> tree_;
};

}  // namespace sightline::bake::visibility
