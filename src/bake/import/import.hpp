#pragma once

#include <filesystem>

#include "bake/context.hpp"
#include "bake/scene.hpp"

namespace sightline::bake {

/// Reads and validates a .glb or .gltf file. Whatever can be converted is, with a warning; the error names the rest.
Scene import_scene(const std::filesystem::path& path, Context& context);

/// The same for a file that is a nav mesh as a whole: its marks and materials are not read.
Scene import_navmesh(const std::filesystem::path& path, Context& context);

}  // namespace sightline::bake
