#pragma once

#include <memory>
#include <span>

#include "bake/context.hpp"
#include "bake/eye_space/eye_space.hpp"
#include "bake/level.hpp"
#include "pack/writer.hpp"

namespace sightline::bake {

/// Finds what each cell sees, appends the tiles, and returns their index. Proxies are in no set.
std::unique_ptr<pack::VisibilityIndexT> write_visibility(const Scene& scene, const Level& level,
                                                         std::span<const EyeCell> cells, pack::Writer& writer,
                                                         Context& context);

}  // namespace sightline::bake
