// Shows the finest level of the depth pyramid: black is near, and white is far or empty.
#version 450
#extension GL_EXT_multiview : require

#include "render/cull/list.glsl"
#include "render/draw/output.glsl"

layout(location = 0) in vec2 fraction;

void main() {
  uvec2 extent = uvec2(frame.width, frame.height);
  uvec2 texel = min(uvec2(fraction * vec2(extent)), extent - 1u) / 8u;
  float depth = 1.0 - pyramid[pyramid_index(pyramid_tiles(extent), gl_ViewIndex, 0u, texel)];
  write_color(from_srgb(vec3(pow(max(depth, 1e-6), frame.overlay_power))), 1.0);
}
