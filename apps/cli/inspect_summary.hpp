#pragma once

#include "cli/inspect_map.hpp"
#include "cli/output.hpp"
#include "sightline/inspect.hpp"

namespace sightline::cli {

std::vector<CellLoad> measure_cells(Inspector& inspector);

Output summarise(const std::string& name, const PackContents& contents, const std::vector<CellLoad>& cells);

}  // namespace sightline::cli
