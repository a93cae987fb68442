#include "samples/walk.hpp"

namespace sightline::samples {
namespace {

/// The eye after `distance_m` along the path. Past the end, it goes straight on.
vec3 eye_after(const std::vector<vec3>& waypoints, float distance_m) {
  for (std::size_t next = 1;; ++next) {
    const float leg_m = distance(waypoints[next - 1], waypoints[next]);
    if (distance_m <= leg_m || next + 1 == waypoints.size()) {
      return mix(waypoints[next - 1], waypoints[next], distance_m / leg_m) + vec3(0, eye_height_m, 0);
    }
    distance_m -= leg_m;
  }
}

}  // namespace

std::vector<Pose> walk_through(const std::vector<vec3>& waypoints, int frames) {
  float length_m = 0;
  for (std::size_t i = 1; i < waypoints.size(); ++i) length_m += distance(waypoints[i - 1], waypoints[i]);
  std::vector<Pose> poses;
  for (const float distance_m : spaced(0, length_m, frames)) {
    const vec3 eye = eye_after(waypoints, distance_m);
    const vec3 target = (eye_after(waypoints, distance_m + 2) + eye_after(waypoints, distance_m + 4)) / 2.0f;
    poses.push_back({{eye.x, eye.y, eye.z}, {target.x, target.y, target.z}});
  }
  return poses;
}

}  // namespace sightline::samples
