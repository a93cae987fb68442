#pragma once

#include "bake/context.hpp"
#include "bake/scene.hpp"
#include "pack/writer.hpp"

namespace sightline::bake {

/// Appends the scene's textures with their mips, and returns the pages of their table.
std::vector<pack::TablePage> write_textures(const Scene& scene, pack::Writer& writer, Context& context);

}  // namespace sightline::bake
