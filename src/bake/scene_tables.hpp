#pragma once

#include "bake/level.hpp"
#include "pack/writer.hpp"

namespace sightline::bake {

/// Appends the tables of pieces, districts, nodes and materials, and enters them in the index with the camera.
void write_scene_tables(const Scene& scene, const Level& level, pack::Writer& writer, pack::IndexT& index);

}  // namespace sightline::bake
