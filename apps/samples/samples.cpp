#include "samples/samples.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "samples/station/station.hpp"
#include "sightline/result.hpp"

namespace sightline::samples {
namespace {

struct Generator {
  std::string_view name;
  int min_size;
  int default_size;
  int max_size;
  Sample (*make)(int size, unsigned seed);
};

constexpr std::array generators{Generator{"station", 3, 5, 64, make_station}};

}  // namespace

std::vector<std::string_view> sample_names() {
  std::vector<std::string_view> names(generators.size());
  std::ranges::transform(generators, names.begin(), &Generator::name);
  return names;
}

Sample make_sample(std::string_view name, const SampleDef& def) {
  const auto* generator = std::ranges::find(generators, name, &Generator::name);
  if (generator == generators.end()) {
    std::string message = "there is no sample named '" + std::string(name) + "'; choose from:";
    for (const std::string_view known : sample_names()) message.append(" ").append(known);
    throw Error(ErrorCode::invalid_argument, message);
  }
  const int size = def.size == 0 ? generator->default_size : def.size;
  if (size < generator->min_size || size > generator->max_size) {
    throw Error(ErrorCode::limit, "the size of the " + std::string(name) + " sample must be from " +
                                      std::to_string(generator->min_size) + " to " +
                                      std::to_string(generator->max_size) + ", not " + std::to_string(size));
  }
  return generator->make(size, def.seed);
}

}  // namespace sightline::samples
