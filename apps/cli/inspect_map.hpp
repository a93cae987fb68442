#pragma once

#include <span>

#include "host/target.hpp"

namespace sightline::cli {

/// The size of one cell's set, at full detail.
struct CellLoad {
  Bounds bounds;
  uint32_t pieces = 0;
  uint64_t triangles = 0;
};

/// The cells from above, coloured by their triangles, with axes and a scale. Of stacked cells the heaviest shows.
/// There must be at least one.
host::Picture draw_map(std::span<const CellLoad> cells);

}  // namespace sightline::cli
