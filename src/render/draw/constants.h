// The specialisation constants of the pipelines that draw. Compiles as C++ and as GLSL.
#ifndef SIGHTLINE_RENDER_DRAW_CONSTANTS_H
#define SIGHTLINE_RENDER_DRAW_CONSTANTS_H

// F(id, name)
#define DRAW_CONSTANTS(F) \
  F(0, drawn_class)       \
  F(1, draws_merged)      \
  F(2, shading)           \
  F(3, encodes_srgb)      \
  F(4, texture_descriptors)

#ifdef __cplusplus

#include <cstdint>

namespace sightline::render {

#define DECLARE_CONSTANT(id, name) std::uint32_t name = 0;
struct DrawConstants {
  DRAW_CONSTANTS(DECLARE_CONSTANT)
};

}  // namespace sightline::render

#else

#define DECLARE_CONSTANT(id, name) layout(constant_id = id) const uint name = 1u;
DRAW_CONSTANTS(DECLARE_CONSTANT)

// sightline::Shading.
const uint shading_shaded = 0u;
const uint shading_ids = 1u;
const uint shading_overdraw = 2u;
const uint shading_lod = 3u;

#endif
#undef DECLARE_CONSTANT
#endif
