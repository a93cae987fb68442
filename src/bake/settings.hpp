#pragma once

#include <optional>
#include <string>

#include "sightline/bake.hpp"

namespace sightline::bake {

/// Why the setting's field cannot have the value that it has, if it cannot.
std::optional<std::string> range_problem(const Setting& setting);

/// Throws for the first setting that is out of its range.
void check_settings(BakeSettings settings);

}  // namespace sightline::bake
