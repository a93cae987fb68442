#pragma once

#include <vector>

#include "samples/procedural.hpp"
#include "samples/samples.hpp"

namespace sightline::samples {

inline constexpr float eye_height_m = 1.7f;

/// Follows `waypoints` on the floor at a steady pace, looking a few steps ahead.
std::vector<Pose> walk_through(const std::vector<vec3>& waypoints, int frames);

}  // namespace sightline::samples
