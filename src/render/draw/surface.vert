// Places a vertex, for either submit path and for the overflow. With DEPTH_ONLY it reads positions alone.
#version 450
#extension GL_EXT_multiview : require

#include "render/cull/list.glsl"
#include "render/draw/constants.h"

layout(location = 0) in vec3 in_position;

#ifndef DEPTH_ONLY
layout(location = 1) in uint in_frame;
layout(location = 2) in vec2 in_uv0;
layout(location = 3) in uvec2 in_uv1_and_color;
layout(location = 4) in uint in_tag;  // Only the merged path has this stream.

#define VARYING out
#include "render/draw/varyings.glsl"

void pass_attributes(VertexAttributes attributes, Instance instance, bool is_placed) {
  vec3 normal = decode_normal(attributes.frame);
  vec4 tangent = decode_tangent(attributes.frame, normal);
  if (!is_placed) transform_frame(place(instance).axes, normal, tangent);
  vertex_normal = normal;
  vertex_tangent = tangent;

  uvs = vec4(attributes.u, attributes.v,
             meshes[instance.mesh].uv1_offset + meshes[instance.mesh].uv1_scale * unpackUnorm2x16(attributes.uv1));
  vec4 color = unpackUnorm4x8(attributes.color);
  vertex_color = vec4(color.rgb * color.rgb, color.a);
}
#endif

// The occluders must cover the very samples that they cover in the picture.
invariant gl_Position;

void main() {
  uint tag = gl_InstanceIndex;
  vec3 position = in_position;
  bool overflows = (tag & overflow_bit) != 0u;
  uint pool_vertex = 0u;
  if (overflows) {
    VisibleCluster item = visible[tag & ~overflow_bit];
    Cluster cluster = clusters[item.cluster];
    Page page = pages[cluster.page];
    tag = item.tag;
    // The triangles that the cluster lacks collapse onto its last corner.
    uint corner = min(gl_VertexIndex, 3u * triangle_count(cluster) - 1u);
    uint index = first_index_of(cluster, page, instances[instance_of_tag(tag)], tag) + corner;
    pool_vertex = page.first_vertex + cluster.first_vertex + cluster_vertex(cluster, index);
    position = pool_position(pool_vertex);
  }

  bool is_merged = draws_merged != 0u && !overflows;
#ifndef DEPTH_ONLY
  if (is_merged) tag = in_tag;
#endif
  Instance instance = instances[instance_of_tag(tag)];
  bool is_placed = is_merged && !has_any(instance, instance_billboard);
  if (is_placed) {
    position = to_relative(frame.merged_block.xyz, position);
  } else {
    Placed placed = place(instance);
    position = placed.axes * position + placed.origin;
  }
  gl_Position = view.eyes[gl_ViewIndex].clip_from_relative * vec4(position, 1.0);

#ifndef DEPTH_ONLY
  VertexAttributes attributes = {in_frame, in_uv0.x, in_uv0.y, in_uv1_and_color.x, in_uv1_and_color.y};
  if (overflows) attributes = pool_attributes[pool_vertex];
  pass_attributes(attributes, instance, is_placed);
  vec4 eye = view.eyes[gl_ViewIndex].position;
  to_eye = eye.xyz - position * eye.w;
  tag_and_material = uvec2(tag, instance.material);
#endif
}
