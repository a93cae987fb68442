// Getting from a file name on the command line to a bake or to an open world.
#pragma once

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "host/task_pool.hpp"

namespace sightline::cli {

/// A bake of the level with its level.toml, the command line's settings and a progress bar.
BakeDef bake_def(const BakeOptions& options, ProgressBar& progress);

/// A world with one pack that is ready. A glTF file is baked on the spot, without visibility.
struct OpenLevel {
  explicit OpenLevel(const BakeOptions& options);

  host::TaskPool tasks;
  World world{tasks.world_def()};
  Pack pack;
  PackInfo info;
};

}  // namespace sightline::cli
