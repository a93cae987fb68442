// Shades any material. Only the cutout class's pipeline keeps the `discard`.
#version 450
#extension GL_EXT_nonuniform_qualifier : require

precision highp float;
precision highp int;

#include "render/scene/scene.glsl"

#include "render/draw/lighting.glsl"
#include "render/draw/output.glsl"

#define VARYING in
#include "render/draw/varyings.glsl"

layout(set = 2, binding = 0) uniform mediump sampler2DArray texture_arrays[texture_descriptors];

#define material materials[tag_and_material.y]

// Every pixel of a quad has the same material, so the branches around this leave the derivatives defined.
mediump vec4 sample_texture(uint row) {
  TextureUse use = texture_uses[row];
  vec2 uv = use.second_uv_set != 0u ? uvs.zw : uvs.xy;
  uv = use.u_axis * uv.x + use.v_axis * uv.y + use.offset;
  return texture(texture_arrays[nonuniformEXT(use.slot >> 16)], vec3(uv, float(use.slot & 0xffffu)));
}

mediump vec4 texel_or_white(uint kind) {
  uint row = material.textures[kind];
  return row == no_index ? vec4(1.0) : sample_texture(row);
}

mediump vec3 shading_normal(bool back) {
  mediump vec3 normal = normalize(vertex_normal);
  if (material.textures[normal_texture] != no_index) {
    mediump vec3 tilt = sample_texture(material.textures[normal_texture]).xyz * 2.0 - 1.0;
    tilt.xy *= material.normal_scale;
    mediump vec3 bitangent = cross(normal, vertex_tangent.xyz) * vertex_tangent.w;
    normal = normalize(vertex_tangent.xyz * tilt.x + bitangent * tilt.y + normal * tilt.z);
  }
  return back ? -normal : normal;
}

mediump vec3 shade(mediump vec3 base_color, bool back) {
  if ((material.flags & material_unlit) != 0u) return base_color;
  mediump vec4 metallic_roughness = texel_or_white(metallic_roughness_texture);
  Surface surface = {base_color,
                     shading_normal(back),
                     material.emissive * texel_or_white(emissive_texture).rgb,
                     material.metallic * metallic_roughness.b,
                     material.roughness * metallic_roughness.g,
                     mix(1.0, texel_or_white(occlusion_texture).r, material.occlusion_strength)};
  return tone_map(reflected_light(surface, normalize(to_eye)) * frame.exposure);
}

vec3 lod_color(uint tag) {
  float coarseness = 1.0 - exp2(-0.5 * float(level_of_tag(tag)));
  bool is_proxy = has_any(instances[instance_of_tag(tag)], instance_proxy);
  vec3 color = vec3(coarseness, is_proxy ? 0.1 : 0.8 - 0.8 * coarseness, is_proxy ? 1.0 : 0.05);
  return color * (0.6 + 0.4 * dot(normalize(vertex_normal), frame.to_sun));
}

void main() {
  uint tag = tag_and_material.x;
  bool turned_away = drawn_class == class_cutout && !gl_FrontFacing;
  mediump vec4 color = material.base_color * vertex_color * texel_or_white(base_color_texture);
  mediump float alpha = drawn_class == class_blended ? color.a : 1.0;

  if (shading == shading_shaded) {
    write_color(shade(color.rgb, turned_away || is_back_side(tag)), alpha);
  } else if (shading == shading_ids) {
    write_color(from_srgb(unpackUnorm4x8(color_of_id(instance_of_tag(tag))).rgb),
                drawn_class == class_blended ? 0.5 : 1.0);
  } else if (shading == shading_overdraw) {
    write_color(vec3(0.2, 0.06, 0.02), 1.0);
  } else {
    write_color(lod_color(tag), alpha);
  }

  // Last, because the neighbours' derivatives are undefined after it.
  if (drawn_class == class_cutout) {
    if (color.a < material.alpha_cutoff || (turned_away && (material.flags & material_double_sided) == 0u)) discard;
  }
}
