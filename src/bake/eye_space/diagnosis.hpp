// Why a level gets no eye space, and what its author can do about it.
#pragma once

#include "bake/eye_space/tiling.hpp"

namespace sightline::bake {

/// Judged from proportions alone, in moments. `scale` is the one that the level was imported with.
std::optional<std::string> describe_wrong_units(const Layout& layout, double scale);

std::string describe_excess(const Scene& scene, const Layout& layout, const BakeSettings& settings);
std::string describe_no_floor(const Layout& layout, const EyeSpaceSettings& settings);

}  // namespace sightline::bake
