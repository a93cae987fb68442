// The vertex format, which is the same in a pack and on the GPU. Compiles as C++ and as GLSL.
#ifndef SIGHTLINE_PACK_VERTEX_H
#define SIGHTLINE_PACK_VERTEX_H

#include "base/shared.h"

SHARED_BEGIN

// A position is three floats in a stream of its own. Positions and the first UV set are not quantised: rounding
// them mesh by mesh would open cracks between abutting parts and shift far-tiled textures.
struct VertexAttributes {
  uint frame;  // Normal, tangent and handedness: see encode_frame.
  float u;
  float v;
  uint uv1;    // Two 16-bit fractions of the mesh's range, u in the low half.
  uint color;  // RGBA with red in the low byte. RGB is stored as its square root, to keep dark shades apart.
};

SHARED_CONSTANT uint max_cluster_triangles = 128u;
SHARED_CONSTANT uint max_cluster_vertices = 128u;
SHARED_CONSTANT uint max_page_vertices = 65535u;
SHARED_CONSTANT uint max_district_pieces = 64u;

SHARED_CONSTANT float tangent_step_radians = 6.28318531f / 512.0f;

SHARED_FUNCTION vec3 decode_normal(uint frame) {
  // Whole numbers, so that every processor finds the same hemisphere and with it the same tangent basis.
  float x = float(frame & 2047u) - 1023.0f;
  float y = float((frame >> 11) & 2047u) - 1023.0f;
  float z = 1023.0f - abs(x) - abs(y);
  float fold = max(-z, 0.0f);
  return normalize(vec3(x >= 0.0f ? x - fold : x + fold, y >= 0.0f ? y - fold : y + fold, z));
}

// A unit vector at right angles to `normal`. Duff et al., Building an Orthonormal Basis, Revisited.
SHARED_FUNCTION vec3 reference_tangent(vec3 normal) {
  float side = normal.z >= 0.0f ? 1.0f : -1.0f;
  float a = -1.0f / (side + normal.z);
  return vec3(1.0f + side * normal.x * normal.x * a, side * normal.x * normal.y * a, -side * normal.x);
}

// The tangent, with glTF's handedness in w.
SHARED_FUNCTION vec4 decode_tangent(uint frame, vec3 normal) {
  float angle = float((frame >> 22) & 511u) * tangent_step_radians;
  vec3 reference = reference_tangent(normal);
  return vec4(cos(angle) * reference + sin(angle) * cross(normal, reference), (frame >> 31) != 0u ? -1.0f : 1.0f);
}

// From the low bit: an octahedral normal (2 x 11 bits), the tangent's angle about it (9) and the handedness (1).
// Neither vector need be of unit length, but `normal` must not be zero.
SHARED_FUNCTION uint encode_frame(vec3 normal, vec4 tangent) {
  vec2 folded = vec2(normal) / (abs(normal.x) + abs(normal.y) + abs(normal.z));
  if (normal.z < 0.0f) {
    folded = vec2((1.0f - abs(folded.y)) * (folded.x >= 0.0f ? 1.0f : -1.0f),
                  (1.0f - abs(folded.x)) * (folded.y >= 0.0f ? 1.0f : -1.0f));
  }
  uvec2 steps = uvec2(round(folded * 1023.0f) + 1023.0f);
  uint frame = steps.x | (steps.y << 11);

  vec3 stored = decode_normal(frame);
  vec3 reference = reference_tangent(stored);
  float angle = atan(dot(vec3(tangent), cross(stored, reference)), dot(vec3(tangent), reference));
  uint turn = uint(int(round(angle / tangent_step_radians))) & 511u;
  return frame | (turn << 22) | (tangent.w < 0.0f ? 0x80000000u : 0u);
}

SHARED_END

#endif
