// Writes a piece's unique colour or its bit. With CUTOUT it leaves the holes.
#version 450

layout(location = 0) flat in uint color;
layout(location = 0) out uint pixel;

#ifdef CUTOUT
layout(location = 1) in vec3 uv_and_alpha;
layout(location = 2) flat in float alpha_cutoff;
layout(set = 0, binding = 0) uniform sampler2DArray texture_alpha;
#endif

void main() {
  pixel = color;
#ifdef CUTOUT
  if (uv_and_alpha.z * textureLod(texture_alpha, vec3(uv_and_alpha.xy, 0.0), 0.0).r < alpha_cutoff) discard;
#endif
}
