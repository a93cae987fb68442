// What the judge's shaders share with its C++. Compiles as both.
#ifndef SIGHTLINE_VERIFY_RECORDS_H
#define SIGHTLINE_VERIFY_RECORDS_H

#ifdef __cplusplus
#include <cstdint>
#include <glm/glm.hpp>

namespace sightline::verify {

using glm::dmat3, glm::dvec2, glm::dvec3, glm::ivec2, glm::mat4, glm::vec2, glm::vec4;
using uint = std::uint32_t;
#endif

// A face is divided into square tiles, and each thread of a compute shader takes one.
const uint tile_pixels = 8u;
const uint group_tiles = 8u;

// Solid angles are summed as whole numbers, so that the order of the threads does not matter.
const uint units_per_face = 0x80000000u;

// The pieces that one pass of a bit field tells apart.
const uint field_bits = 32u;
// Set in a pixel's colour once the pixel has been counted as wrong.
const uint wrong_bit = 0x80000000u;

struct DrawConstants {
  mat4 clip_from_mesh;
  // A cutout's texture is sampled at `offset` plus the products of these with both UV sets.
  vec4 u_from_uvs;
  vec4 v_from_uvs;
  vec2 offset;
  float alpha;
  float alpha_cutoff;
  uint color;  // The number of the piece's tally, or its bit of the field.
};

struct CountConstants {
  ivec2 first_tile;
  ivec2 end_tile;
  uint face_pixels;
  uint first_field_tally;  // That of the field's lowest bit; 0 to count colours instead.
};

// One for each piece that is drawn in a face. The first is the background's, and sums the wrong pixels.
struct Tally {
  uint is_missing;
  uint solid_angle;
};

#ifdef __cplusplus
}  // namespace sightline::verify
#endif

#endif
