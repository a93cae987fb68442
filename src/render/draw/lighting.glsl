// glTF's metallic-roughness model under a sun and a sky, and the tone curve.

struct Surface {
  mediump vec3 base_color;
  mediump vec3 normal;
  mediump vec3 emission;
  mediump float metallic;
  mediump float roughness;
  mediump float occlusion;
};

// The light that comes from around a direction: the sky's above, the ground's below.
mediump vec3 ambient_light(mediump float upness) {
  return mix(frame.ground_color, frame.sky_color, upness * 0.5 + 0.5);
}

mediump float fifth_power(mediump float x) {
  mediump float square = x * x;
  return square * square * x;
}

mediump vec3 reflected_light(Surface surface, mediump vec3 to_viewer) {
  mediump vec3 diffuse_color = surface.base_color * (1.0 - surface.metallic);
  mediump vec3 head_on = mix(vec3(0.04), surface.base_color, surface.metallic);
  mediump float n_dot_v = max(dot(surface.normal, to_viewer), 1e-3);
  mediump float n_dot_l = max(dot(surface.normal, frame.to_sun), 0.0);

  // GGX, with Hammon's fit of the height-correlated Smith term. The sun's colour holds the factor of pi.
  vec3 halfway = normalize(frame.to_sun + to_viewer + 1e-6);
  float alpha = max(surface.roughness * surface.roughness, 0.008);
  float n_dot_h = dot(surface.normal, halfway);
  float peak = alpha / max(n_dot_h * n_dot_h * (alpha * alpha - 1.0) + 1.0, alpha * alpha);
  mediump float visibility = 0.5 / mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha);
  mediump vec3 fresnel = mix(head_on, vec3(1.0), fifth_power(1.0 - dot(halfway, to_viewer)));
  mediump vec3 sun = (diffuse_color * (1.0 - fresnel) + fresnel * min(peak * peak * visibility, 1000.0)) * n_dot_l;

  // A rough surface reflects less at grazing angles, and from nearer its normal.
  mediump vec3 grazing = max(vec3(1.0 - surface.roughness), head_on);
  mediump vec3 reflectance = mix(head_on, grazing, fifth_power(1.0 - n_dot_v));
  mediump float mirrored_upness = 2.0 * n_dot_v * surface.normal.y - to_viewer.y;
  mediump vec3 ambient = diffuse_color * (1.0 - reflectance) * ambient_light(surface.normal.y) +
                         reflectance * ambient_light(mix(mirrored_upness, surface.normal.y, alpha));

  return sun * frame.sun_color + ambient * surface.occlusion + surface.emission;
}

// Leaves colours as the artist chose them up to a knee, then rolls off towards white with no change of hue.
mediump vec3 tone_map(mediump vec3 color) {
  const float knee = 0.75;
  color = min(color, 60000.0);  // Every step below then fits in half precision.
  mediump float peak = max(color.r, max(color.g, color.b));
  mediump float excess = max(peak - knee, 0.0);
  mediump float rolled = excess / (excess + 1.0 - knee);
  mediump float mapped = min(peak, knee) + (1.0 - knee) * rolled;
  mediump float lost = excess * rolled;
  return mix(color / max(peak, 1e-4) * mapped, vec3(mapped), lost / (lost + 6.0));
}
