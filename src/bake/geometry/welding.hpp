#pragma once

#include <meshoptimizer.h>

#include <span>
#include <vector>

#include "base/math.hpp"

namespace sightline::bake::lod {

/// For each position, the first one that equals it.
inline std::vector<uint32_t> weld(std::span<const vec3> positions) {
  std::vector<uint32_t> first_equal(positions.size());
  meshopt_generatePositionRemap(first_equal.data(), &positions.front().x, positions.size(), sizeof(vec3));
  return first_equal;
}

/// Replaces each id by its place in the returned list of the distinct ids, which is in order of first use.
/// `scratch` has an element for every possible id; all are no_index before and after.
inline std::vector<uint32_t> compact(std::span<uint32_t> ids, std::span<uint32_t> scratch) {
  std::vector<uint32_t> distinct;
  for (uint32_t& id : ids) {
    if (scratch[id] == no_index) {
      scratch[id] = uint32_t(distinct.size());
      distinct.push_back(id);
    }
    id = scratch[id];
  }
  for (const uint32_t id : distinct) scratch[id] = no_index;
  return distinct;
}

/// The elements of `values` at `ids`; none if `values` is an attribute that the mesh lacks.
template <class T>
std::vector<T> gather(const std::vector<T>& values, std::span<const uint32_t> ids) {
  std::vector<T> picked;
  if (values.empty()) return picked;
  picked.reserve(ids.size());
  for (const uint32_t id : ids) picked.push_back(values[id]);
  return picked;
}

}  // namespace sightline::bake::lod
