#pragma once

#include "samples/samples.hpp"

namespace sightline::samples {

/// A roofed research station of `size` by `size` rooms, built from a 3 m kit.
Sample make_station(int size, unsigned seed);

}  // namespace sightline::samples
