#pragma once

#include "sightline/inspect.hpp"

namespace sightline::verify {

/// Eyes that are spread evenly over the volume of the baked eye space, in the order of their cells. The pack must
/// have cells. A seed gives the same eyes on every machine.
std::vector<Point> random_eyes(Inspector& inspector, uint32_t count, uint64_t seed);

}  // namespace sightline::verify
