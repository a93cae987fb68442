// What a command prints: a result on standard output, and all else on standard error.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace sightline::cli {

using Json = nlohmann::ordered_json;

/// One result in both of its forms.
struct Output {
  Output(const Json& document, std::string for_people);

  std::string json;
  std::string text;
  std::string failure;  ///< If not empty, the cause for which the program fails once it has printed the result.
};

/// The result of a command that failed.
Output failed(const std::string& cause);

void print_warning(std::string_view message);

/// Such as "1,234,567".
std::string grouped(std::uint64_t number);
double mebibytes(std::uint64_t bytes);

}  // namespace sightline::cli
