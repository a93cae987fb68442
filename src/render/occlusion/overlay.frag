// Shows the finest level of the depth pyramid: black is near, and white is far or empty.
#version 450
#extension GL_EXT_multiview : require

#include "render/cull/list.glsl"
#include "render/draw/output.glsl"

layout(location = 0) in vec2 fraction;

void main() {
  uvec2 extent = uvec2(frame.width, frame.height);
  uvec2 pixel = min(uvec2(fraction * vec2(extent)), extent - 1u);
  bool was_drawn = pixel.y >= view.pyramid_rows.x && pixel.y < view.pyramid_rows.y;
  float depth = was_drawn ? 1.0 - pyramid[pyramid_index(pyramid_tiles(extent), gl_ViewIndex, 0u, pixel / 8u)] : 1.0;
  write_color(from_srgb(vec3(pow(max(depth, 1e-6), frame.overlay_power))), 1.0);
}
