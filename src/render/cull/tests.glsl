// The tests that districts, pieces and clusters share: is it fine enough, and can any eye see it?
#define WRITES_LIST
#include "render/cull/list.glsl"
#include "render/workgroup.glsl"

// A box in relative space; its axes reach from the centre to its faces.
struct Bounds {
  vec3 center;
  mat3 axes;
};

Bounds bounds_of(Placed placed, vec3 center, vec3 half_size) {
  return Bounds(placed.axes * center + placed.origin,
                mat3(placed.axes[0] * half_size.x, placed.axes[1] * half_size.y, placed.axes[2] * half_size.z));
}

vec3 aligned_half_size(Bounds box) { return abs(box.axes[0]) + abs(box.axes[1]) + abs(box.axes[2]); }

// A level is drawn when it is accepted and the next is not. Both decisions come from here, so they must round alike.
bool accepts(float error_m, float distance_m) {
  precise float tolerance_m = view.tolerance_m + max(distance_m, 0.0) * view.tolerance_per_m;
  return error_m <= tolerance_m;
}

// With `rounded`, the test is of the ellipsoid that fits in the box.
bool in_frustum(uint eye, Bounds box, bool rounded) {
  for (uint i = 0u; i < 6u; ++i) {
    vec4 plane = view.eyes[eye].planes[i];
    vec3 reach = abs(plane.xyz * box.axes);
    if (dot(plane, vec4(box.center, 1.0)) < -(rounded ? length(reach) : reach.x + reach.y + reach.z)) return false;
  }
  return true;
}

struct Footprint {
  uvec2 first;  // Pixels.
  uvec2 last;
  float nearest_depth;  // After a step of the occlusion margin towards the eye.
};

Footprint footprint_of(uint eye, Bounds box) {
  uvec2 extent = uvec2(frame.width, frame.height);
  mat4 clip_from_relative = view.eyes[eye].clip_from_relative;
  vec4 center = clip_from_relative * vec4(box.center, 1.0);
  mat3x4 axes = mat3x4(clip_from_relative) * box.axes;
  vec2 low = vec2(1.0);
  vec2 high = vec2(-1.0);
  float nearest = 0.0;
  for (uint corner = 0u; corner < 8u; ++corner) {
    vec4 clip = center + axes * (vec3((uvec3(corner) >> uvec3(0u, 1u, 2u)) & 1u) * 2.0 - 1.0);
    vec4 advanced = clip + view.eyes[eye].margin_clip;
    if (advanced.z >= advanced.w) return Footprint(uvec2(0u), extent - 1u, 1.0);  // It reaches the near plane.
    low = min(low, clip.xy / clip.w);
    high = max(high, clip.xy / clip.w);
    nearest = max(nearest, advanced.z / advanced.w);
  }
  vec2 last_pixel = vec2(extent - 1u);
  return Footprint(uvec2(clamp((low * 0.5 + 0.5) * vec2(extent) - 0.5, vec2(0.0), last_pixel)),
                   uvec2(clamp((high * 0.5 + 0.5) * vec2(extent) + 0.5, vec2(0.0), last_pixel)), nearest);
}

bool behind_occluders(uint eye, Bounds box) {
  if (view.pyramid_rows.y == 0u) return false;
  Footprint print = footprint_of(eye, box);
  if (print.first.y < view.pyramid_rows.x || print.last.y >= view.pyramid_rows.y) return false;

  uvec2 tiles = pyramid_tiles(uvec2(frame.width, frame.height));
  uvec2 first = print.first / 8u;
  uvec2 last = print.last / 8u;
  // About 4 x 4 texels: fewer would overreach the box, and more take longer.
  uint level = uint(clamp(findMSB(max(last.x - first.x, last.y - first.y)) - 1, 0, int(pyramid_levels) - 1));
  for (uint y = first.y >> level; y <= last.y >> level; ++y) {
    for (uint x = first.x >> level; x <= last.x >> level; ++x) {
      if (pyramid[pyramid_index(tiles, eye, level, uvec2(x, y))] <= print.nearest_depth) return false;
    }
  }
  return true;
}

// The better of these counts, of what the eyes make of something.
const uint outside_frustum = 0u;
const uint occluded = 1u;
const uint seen = 2u;

uint sight_of(uint eye, Bounds box, bool rounded) {
  if (!in_frustum(eye, box, rounded)) return outside_frustum;
  return behind_occluders(eye, box) ? occluded : seen;
}

uint best_sight_of(Bounds box) {
  uint best = list_has(list_culls) ? outside_frustum : seen;
  for (uint eye = 0u; eye < view.eye_count && best != seen; ++eye) best = max(best, sight_of(eye, box, false));
  return best;
}

// In a list of occluders, whether this one is drawn with both sides and all its triangles.
bool is_marked_occluder(Instance instance) {
  return list_has(list_of_occluders) && has_any(instance, instance_occluder);
}
