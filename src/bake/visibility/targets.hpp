// What sets are made of while they are baked, and what aiming rays at it needs.
#pragma once

#include <optional>
#include <unordered_map>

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
  Box bounds() const { return tree_.empty() ? Box{} : tree_[0].bounds; }

  /// The targets whose bounds overlap the box, in ascending order.
  std::vector<uint32_t> overlapping(const Box& box) const;

  /// A random point of the target that faces the eye, often on an edge or a corner; none if a few tries find none.
  std::optional<vec3> aim(uint32_t target, const vec3& eye, Random& random) const;

 private:
  /// The children of an inner node are the next node and `second_child`.
  struct TreeNode {
    Box bounds;
    uint32_t second_child = 0;
    uint32_t target = no_index;
  };
  struct Shape {
    const Geometry* geometry = nullptr;
    const std::vector<float>* summed_areas = nullptr;
    mat3 linear{1};
    mat3 inverse{1};
    vec3 translation{0};
    bool double_sided = false;
  };

  void group_pieces(const Level& level, const Surfaces& surfaces, const dvec3& origin_world);
  void build_tree(std::span<uint32_t> targets);
  void collect(uint32_t node, const Box& box, std::vector<uint32_t>& found) const;

  std::vector<Target> targets_;
  std::vector<uint32_t> pieces_;
  std::vector<Shape> shapes_;  ///< In step with `pieces_`.
  std::vector<uint32_t> target_of_piece_;
  std::unordered_map<const Geometry*, std::vector<float>> summed_areas_;
  std::vector<TreeNode> tree_;
};

}  // namespace sightline::bake::visibility
