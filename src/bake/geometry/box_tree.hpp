#pragma once

#include <span>
#include <vector>

#include "base/math.hpp"

namespace sightline::bake::lod {

/// The ids of the points, along a Morton curve.
std::vector<uint32_t> morton_order(std::span<const vec3> points);

/// Finds boxes by a test that their ancestors pass too. It is built and walked in one fixed order, so that even the
/// ties of a search never depend on threads.
class BoxTree {
 public:
  explicit BoxTree(std::span<const Box> boxes);

  template <class Test, class Visit>
  void search(const Test& test, const Visit& visit) const {
    descend(layers_.size() - 1, 0, test, visit);
  }

 private:
  static constexpr size_t fan_out = 4;

  template <class Test, class Visit>
  void descend(size_t layer, size_t first, const Test& test, const Visit& visit) const {
    for (size_t node = first; node < std::min(first + fan_out, layers_[layer].size()); ++node) {
      if (!test(layers_[layer][node])) continue;
      if (layer == 0) {
        visit(ids_[node]);
      } else {
        descend(layer - 1, node * fan_out, test, visit);
      }
    }
  }

  std::vector<uint32_t> ids_;
  std::vector<std::vector<Box>> layers_;  ///< From the leaves up.
};

}  // namespace sightline::bake::lod
