// The top of the tree is split at round coordinates, which one moved item seldom changes. Blocks of a few leaves are
// then split by count, which fills the leaves.
#include "bake/geometry/spatial_order.hpp"

#include <algorithm>
#include <cmath>

#include "bake/geometry/vectors.hpp"

namespace sightline::bake::lod {
namespace {

constexpr size_t leaves_per_block = 16;

WorldBox spread_of(std::span<const Located> items) {
  WorldBox box;
  for (const Located& item : items) box.add(item.center);
  return box;
}

/// The multiple of the largest power of two that lies in [low, high], where low < high.
double roundest_between(double low, double high) {
  const double step = std::exp2(std::floor(std::log2(high - low)));
  const double coarse = std::ceil(low / (2 * step)) * 2 * step;
  return coarse <= high ? coarse : std::ceil(low / step) * step;
}

/// Moves the `count` items that are lowest along the longest axis to the front.
void split_by_count(std::span<Located> items, size_t count) {
  const int axis = largest_axis(spread_of(items).size());
  std::ranges::nth_element(items, items.begin() + std::ptrdiff_t(count), {}, [&](const Located& item) {
    return std::tuple(item.center[axis], item.center[(axis + 2) % 3], item.id);
  });
}

/// Returns how many items it moved to the front.
size_t split_at_round_plane(std::span<Located> items) {
  const WorldBox spread = spread_of(items);
  // Sizes are compared in steps, or the axis of a square level would hang on its outermost item.
  const int axis = largest_axis(floor(log2(spread.size() + 1e-9) * 2.));
  const double size = spread.size()[axis];
  if (size < 1e-3) return 0;
  const double plane = roundest_between(spread.min[axis] + size / 3, spread.max[axis] - size / 3);
  return items.size() -
         std::ranges::partition(items, [&](const Located& item) { return item.center[axis] < plane; }).size();
}

void sort_leaf(std::span<Located> items) {
  if (items.size() < 2) return;
  split_by_count(items, items.size() / 2);
  sort_leaf(items.first(items.size() / 2));
  sort_leaf(items.subspan(items.size() / 2));
}

void split(std::span<Located> items, size_t leaf_size, std::vector<std::span<Located>>& leaves) {
  const size_t leaf_count = divide_up(items.size(), leaf_size);
  if (leaf_count == 1) {
    sort_leaf(items);
    leaves.push_back(items);
    return;
  }
  size_t lower = leaf_count > leaves_per_block ? split_at_round_plane(items) : 0;
  if (lower == 0 || lower == items.size()) {
    lower = items.size() * (leaf_count / 2) / leaf_count;
    split_by_count(items, lower);
  }
  split(items.first(lower), leaf_size, leaves);
  split(items.subspan(lower), leaf_size, leaves);
}

}  // namespace

std::vector<std::span<Located>> sort_into_leaves(std::span<Located> items, size_t leaf_size) {
  std::vector<std::span<Located>> leaves;
  if (!items.empty()) split(items, leaf_size, leaves);
  return leaves;
}

}  // namespace sightline::bake::lod
