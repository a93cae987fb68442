#pragma once

#include "bake/geometry/vectors.hpp"

namespace sightline::bake::lod {

class DisjointSets {
 public:
  explicit DisjointSets(size_t count) : parents_(all_ids(count)) {}

  /// The least member of the set.
  uint32_t find(uint32_t id) {
    while (parents_[id] != id) id = parents_[id] = parents_[parents_[id]];
    return id;
  }

  void join(uint32_t a, uint32_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<uint32_t> parents_;
};

}  // namespace sightline::bake::lod
