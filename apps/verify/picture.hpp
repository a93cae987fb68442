#pragma once

#include "host/target.hpp"
#include "verify/cube_camera.hpp"

namespace sightline::verify {

/// The cube unfolded into a cross, with a pale tint for each piece. Wrong pixels are red, and a yellow frame runs
/// around them so that a single one is found.
host::Picture unfold(const Cubemap& cubemap, uint32_t face_pixels);

}  // namespace sightline::verify
