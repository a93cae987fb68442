// The colour attachment.
#include "render/draw/constants.h"

layout(location = 0) out vec4 out_color;

vec3 from_srgb(vec3 encoded) {
  return mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), greaterThan(encoded, vec3(0.04045)));
}

vec3 to_srgb(vec3 linear) {
  return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
}

void write_color(vec3 linear, float alpha) { out_color = vec4(encodes_srgb != 0u ? to_srgb(linear) : linear, alpha); }
