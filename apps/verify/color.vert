// Places a vertex of one piece. With CUTOUT it also passes on what decides its alpha.
#version 450

#include "records.h"

layout(push_constant) uniform Constants { DrawConstants draw; };

layout(location = 0) in vec3 position;
layout(location = 0) flat out uint color;

#ifdef CUTOUT
layout(location = 1) in float alpha;
layout(location = 2) in vec4 uvs;
layout(location = 1) out vec3 uv_and_alpha;
layout(location = 2) flat out float alpha_cutoff;
#endif

void main() {
  gl_Position = draw.clip_from_mesh * vec4(position, 1.0);
  color = draw.color;
#ifdef CUTOUT
  uv_and_alpha = vec3(draw.offset + vec2(dot(draw.u_from_uvs, uvs), dot(draw.v_from_uvs, uvs)), draw.alpha * alpha);
  alpha_cutoff = draw.alpha_cutoff;
#endif
}
