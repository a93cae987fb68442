// The helpers of renderer.hpp that need no renderer.

#include <bit>

#include "render/records.h"
#include "sightline/renderer.hpp"

namespace sightline {

Transform look_at(const Point& eye, const Point& target) {
  const dvec3 back = normalize(from_api(eye) - from_api(target));
  const dvec3 level = cross(dvec3(0, 1, 0), back);
  const dvec3 right = length(level) > 1e-9 ? normalize(level) : dvec3(1, 0, 0);
  return to_api(Affine{mat3(right, cross(back, right), back), from_api(eye)});
}

Mat4 perspective(float vertical_fov_radians, float aspect, float near_m) {
  const float up_radians = vertical_fov_radians / 2;
  const float right_radians = std::atan(std::tan(up_radians) * aspect);
  return perspective(-right_radians, right_radians, -up_radians, up_radians, near_m);
}

Mat4 perspective(float left_radians, float right_radians, float down_radians, float up_radians, float near_m) {
  const vec2 top_left = tan(vec2(left_radians, up_radians));
  const vec2 bottom_right = tan(vec2(right_radians, down_radians));
  const vec2 size = bottom_right - top_left;
  return std::bit_cast<Mat4>(mat4(vec4(2 / size.x, 0, 0, 0), vec4(0, 2 / size.y, 0, 0),
                                  vec4((bottom_right + top_left) / size, 0, -1), vec4(0, 0, near_m, 0)));
}

Mat4 orthographic(float width_m, float height_m, float near_m, float far_m) {
  const float depth_m = far_m - near_m;
  return std::bit_cast<Mat4>(mat4(vec4(2 / width_m, 0, 0, 0), vec4(0, -2 / height_m, 0, 0), vec4(0, 0, 1 / depth_m, 0),
                                  vec4(0, 0, far_m / depth_m, 1)));
}

std::uint32_t id_color(std::uint32_t piece) { return shared::color_of_id(piece); }

}  // namespace sightline
