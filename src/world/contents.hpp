#pragma once

#include "sightline/inspect.hpp"
#include "world/open_pack.hpp"

namespace sightline::world {

/// Describes a ready pack that is the only one in `scene`, and that nothing has changed.
PackContents list_contents(const OpenPack& pack, const Scene& scene);

}  // namespace sightline::world
