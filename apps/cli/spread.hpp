#pragma once

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <vector>

#include "cli/output.hpp"

namespace sightline::cli {

struct Spread {
  double median = 0;
  double p95 = 0;
  double max = 0;
};

inline void to_json(Json& json, const Spread& spread) {
  json = {{"median", spread.median}, {"p95", spread.p95}, {"max", spread.max}};
}

/// `rows` must not be empty.
template <class Row, class Measure>
Spread spread_of(const std::vector<Row>& rows, Measure measure) {
  std::vector<double> values;
  values.reserve(rows.size());
  for (const Row& row : rows) values.push_back(double(std::invoke(measure, row)));
  std::ranges::sort(values);
  return {values[values.size() / 2], values[values.size() * 95 / 100], values.back()};
}

}  // namespace sightline::cli
