#pragma once

#include <span>
#include <vector>

#include "base/math.hpp"

namespace sightline::bake::lod {

struct Located {
  dvec3 center{0};
  uint32_t id = 0;
};

/// Puts the items in k-d order and returns the tree's leaves: compact runs of at most `leaf_size`, mostly near full.
/// Moving one item reorders only the leaves near it.
std::vector<std::span<Located>> sort_into_leaves(std::span<Located> items, size_t leaf_size);

}  // namespace sightline::bake::lod
