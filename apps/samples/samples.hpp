// The levels that `sightline sample` makes from code.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "sightline/types.hpp"

namespace sightline::samples {

struct SampleDef {
  int size = 0;  ///< 0 for the sample's default. The station counts rooms along a side.
  unsigned seed = 1;
};

struct Pose {
  Point eye{};
  Point target{};
};

struct Sample {
  std::vector<std::byte> glb;
  std::vector<Pose> walk;  ///< A camera path through the level, one pose a frame.
};

std::vector<std::string_view> sample_names();

/// Equal arguments give equal bytes. Throws an Error for an unknown name or a size outside the sample's range.
Sample make_sample(std::string_view name, const SampleDef& def = {});

}  // namespace sightline::samples
