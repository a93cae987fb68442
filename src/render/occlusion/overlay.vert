// One triangle over the whole viewport.
#version 450

layout(location = 0) out vec2 fraction;

void main() {
  fraction = 2.0 * vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
  gl_Position = vec4(fraction * 2.0 - 1.0, 1.0, 1.0);
}
