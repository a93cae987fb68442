// Lets a header compile as both C++ and GLSL, so that a struct or a formula that both need is written once.
//
// Structs in such headers are laid out so that C++ and std430 agree: a vec3 or a vec4 starts on a multiple of
// 16 bytes, a vec2 on a multiple of 8, and the size is a multiple of the largest of those.
#ifndef SIGHTLINE_BASE_SHARED_H
#define SIGHTLINE_BASE_SHARED_H

#ifdef __cplusplus

#include "base/math.hpp"

namespace sightline::shared {
using uint = std::uint32_t;
using glm::abs, glm::atan, glm::clamp, glm::cos, glm::floor, glm::max, glm::min, glm::round, glm::sin, glm::sqrt;
}  // namespace sightline::shared

#define SHARED_BEGIN namespace sightline::shared {
#define SHARED_END }
#define SHARED_FUNCTION inline
#define SHARED_CONSTANT inline constexpr

#else

#define SHARED_BEGIN
#define SHARED_END
#define SHARED_FUNCTION
#define SHARED_CONSTANT const

const uint no_index = 0xffffffffu;

#endif
#endif
