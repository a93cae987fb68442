// The file's header, and conversions between the schemas' types and those of base/math.hpp.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "base/math.hpp"
#include "pack/common_generated.h"

namespace sightline::pack {

static_assert(std::endian::native == std::endian::little, "packs are little-endian, and are read in place");

inline constexpr std::array<char, 8> file_magic{'S', 'I', 'G', 'H', 'T', '\r', '\n', '\x1a'};
inline constexpr uint32_t format_version = 1;

/// No blob is larger when decompressed, so a damaged size cannot ask for much memory.
inline constexpr uint32_t max_blob_bytes = 512U << 20;
inline constexpr uint32_t max_texture_side = 8192;

struct Header {
  std::array<char, 8> magic = file_magic;
  uint32_t version = format_version;
  uint32_t reserved = 0;
  uint64_t file_bytes = 0;
  Blob index;
};
static_assert(sizeof(Header) == 48);

inline vec2 from_pack(const Float2& v) { return {v.x(), v.y()}; }
inline vec3 from_pack(const Float3& v) { return {v.x(), v.y(), v.z()}; }
inline vec4 from_pack(const Float4& v) { return {v.x(), v.y(), v.z(), v.w()}; }
inline dvec3 from_pack(const Double3& v) { return {v.x(), v.y(), v.z()}; }
inline vec4 from_pack(const Sphere& sphere) { return {from_pack(sphere.center()), sphere.radius()}; }
inline Box from_pack(const FloatBox& box) { return {from_pack(box.min()), from_pack(box.max())}; }
inline WorldBox from_pack(const DoubleBox& box) { return {from_pack(box.min()), from_pack(box.max())}; }
inline Affine from_pack(const Placement& p) {
  return {{from_pack(p.x_axis()), from_pack(p.y_axis()), from_pack(p.z_axis())}, from_pack(p.origin())};
}

inline Float2 to_pack(const vec2& v) { return {v.x, v.y}; }
inline Float3 to_pack(const vec3& v) { return {v.x, v.y, v.z}; }
inline Float4 to_pack(const vec4& v) { return {v.x, v.y, v.z, v.w}; }
inline Double3 to_pack(const dvec3& v) { return {v.x, v.y, v.z}; }
inline FloatBox to_pack(const Box& box) { return {to_pack(box.min), to_pack(box.max)}; }
inline DoubleBox to_pack(const WorldBox& box) { return {to_pack(box.min), to_pack(box.max)}; }
inline Placement to_pack(const Affine& t) {
  return {to_pack(t.translation), to_pack(t.linear[0]), to_pack(t.linear[1]), to_pack(t.linear[2])};
}

/// Whether any bit of `wanted` is set, for the schemas' flag types.
template <class Flags>
bool has(Flags flags, Flags wanted) {
  return (flags & wanted) != Flags::NONE;
}

}  // namespace sightline::pack
