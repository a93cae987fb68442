// The vector types (glm's, under their GLSL names), boxes and affine maps.
#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <limits>

#include "sightline/types.hpp"

namespace sightline {

using glm::dmat3, glm::dmat4, glm::mat3, glm::mat4;
using glm::dvec2, glm::dvec3, glm::dvec4, glm::vec2, glm::vec3, glm::vec4;
using glm::ivec2, glm::ivec3, glm::ivec4, glm::uvec2, glm::uvec3, glm::uvec4;
using std::size_t, std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t;

/// The index that refers to nothing.
inline constexpr uint32_t no_index = 0xffffffff;

template <class T>
constexpr T divide_up(T value, std::type_identity_t<T> divisor) {
  return (value + divisor - 1) / divisor;
}

/// An axis-aligned box. It starts empty.
template <class T>
struct BasicBox {
  using Vec = glm::vec<3, T>;

  Vec min{std::numeric_limits<T>::max()};
  Vec max{std::numeric_limits<T>::lowest()};

  bool empty() const { return min.x > max.x; }
  Vec center() const { return (min + max) / T(2); }
  Vec size() const { return max - min; }

  void add(const Vec& point) { add({point, point}); }
  void add(const BasicBox& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }

  BasicBox grown(T margin) const { return {min - margin, max + margin}; }
  bool contains(const Vec& point) const { return overlaps({point, point}); }
  bool holds(const BasicBox& other) const {
    return all(lessThanEqual(min, other.min)) && all(lessThanEqual(other.max, max));
  }
  bool overlaps(const BasicBox& other) const {
    return all(lessThanEqual(min, other.max)) && all(lessThanEqual(other.min, max));
  }
  T distance_to(const Vec& point) const { return distance(point, clamp(point, min, max)); }
};
using Box = BasicBox<float>;
using WorldBox = BasicBox<double>;

/// An affine map with a translation in double precision, so that it stays exact far from the origin.
struct Affine {
  mat3 linear{1};
  dvec3 translation{0};

  dvec3 operator*(const dvec3& point) const { return dmat3(linear) * point + translation; }
  Affine operator*(const Affine& inner) const { return {linear * inner.linear, *this * inner.translation}; }
  WorldBox operator*(const Box& box) const {
    // Axis by axis, which compiles to half the work of the vector form. Every moving instance pays for it.
    const dvec3 center = box.center();
    const vec3 half = box.size() / 2.F;
    WorldBox result;
    for (int axis = 0; axis < 3; ++axis) {
      const vec3 row(linear[0][axis], linear[1][axis], linear[2][axis]);
      const double middle = row.x * center.x + row.y * center.y + row.z * center.z + translation[axis];
      const float reach = std::abs(row.x) * half.x + std::abs(row.y) * half.y + std::abs(row.z) * half.z;
      result.min[axis] = middle - reach;
      result.max[axis] = middle + reach;
    }
    return result;
  }

  bool mirrors() const { return determinant(dmat3(linear)) < 0; }
  /// The length of the longest axis.
  float scale() const { return glm::max(length(linear[0]), glm::max(length(linear[1]), length(linear[2]))); }
};

// Conversions between these types and the plain ones of the public headers.

template <class T>
glm::vec<3, T> from_api(const std::array<T, 3>& v) {
  return {v[0], v[1], v[2]};
}
template <class T>
std::array<T, 3> to_api(const glm::vec<3, T>& v) {
  return {v.x, v.y, v.z};
}
inline WorldBox from_api(const Bounds& box) { return {from_api(box.min), from_api(box.max)}; }
inline Bounds to_api(const WorldBox& box) { return {to_api(box.min), to_api(box.max)}; }
inline Affine from_api(const Transform& t) {
  return {{from_api(t.x_axis), from_api(t.y_axis), from_api(t.z_axis)}, from_api(t.origin)};
}
inline Transform to_api(const Affine& t) {
  return {to_api(t.linear[0]), to_api(t.linear[1]), to_api(t.linear[2]), to_api(t.translation)};
}

}  // namespace sightline
