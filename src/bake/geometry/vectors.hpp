// Small measures of vectors and point sets that the geometry stages share.
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "base/math.hpp"

namespace sightline::bake::lod {

template <class Vec>
int largest_axis(const Vec& v) {
  if (v.x >= v.y && v.x >= v.z) return 0;
  return v.z >= v.y ? 2 : 1;
}

template <class Vec>
auto largest(const Vec& v) {
  return v[largest_axis(v)];
}

inline float length_squared(const vec3& v) { return dot(v, v); }

/// `v` at unit length, or `fallback` if it has no direction.
inline vec3 direction_or(const vec3& v, const vec3& fallback) {
  const float size = length(v);
  return size > 0 ? v / size : fallback;
}

inline Box bounds_of(std::span<const vec3> points) {
  Box box;
  for (const vec3& point : points) box.add(point);
  return box;
}

/// 0, 1, ... `count` - 1.
inline std::vector<uint32_t> all_ids(size_t count) {
  std::vector<uint32_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0);
  return ids;
}

}  // namespace sightline::bake::lod
