// What the vertex shader hands to the fragment shader. VARYING is `out` or `in`.
//
// Without `centroid`, a pixel that a small triangle only touches is shaded outside it, and takes a wrong colour
// from an atlas.
layout(location = 0) centroid VARYING vec4 uvs;
layout(location = 1) centroid VARYING vec3 to_eye;
layout(location = 2) centroid VARYING mediump vec3 vertex_normal;
layout(location = 3) centroid VARYING mediump vec4 vertex_tangent;
layout(location = 4) centroid VARYING mediump vec4 vertex_color;
layout(location = 5) flat VARYING uvec2 tag_and_material;
