// Decides which floors a player gets to. Dropping one never changes the picture: an eye there draws without a set.
#pragma once

#include "bake/eye_space/survey.hpp"

namespace sightline::bake {

/// For each region of each survey in turn, whether it is played on.
std::vector<bool> find_play_area(std::span<const Survey> surveys, const Judge& judge);

}  // namespace sightline::bake
