#include "cli/output.hpp"

#include <iostream>
#include <nlohmann/json.hpp>

namespace sightline::cli {

// Names from a level or from the command line need not be valid UTF-8.
Output::Output(const Json& document, std::string for_people)
    : json(document.dump(-1, ' ', false, Json::error_handler_t::replace)), text(std::move(for_people)) {}

Output failed(const std::string& cause) {
  Output output({{"error", cause}}, "");
  output.failure = cause;
  return output;
}

void print_warning(std::string_view message) { std::cerr << "warning: " << message << '\n'; }

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

double mebibytes(std::uint64_t bytes) { return double(bytes) / (1 << 20); }

}  // namespace sightline::cli
