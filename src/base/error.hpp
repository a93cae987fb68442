// Inside the library a failure is thrown; guarded() turns it into a Result at the public boundary.
#pragma once

#include <format>
#include <type_traits>

#include "sightline/result.hpp"

namespace sightline {

/// Out of line, so that the formatting machinery is compiled once.
[[noreturn]] void throw_formatted(ErrorCode code, std::string_view format, std::format_args arguments);

template <class... Args>
[[noreturn]] void fail(ErrorCode code, std::format_string<const Args&...> format, const Args&... arguments) {
  throw_formatted(code, format.get(), std::make_format_args(arguments...));
}

/// The exception that is being handled, as an Error.
Error current_error();

template <class Body, class Value = std::invoke_result_t<Body>>
auto guarded(Body&& body) -> std::conditional_t<std::is_void_v<Value>, Result<>, Result<Value>> {
  try {
    if constexpr (std::is_void_v<Value>) {
      body();
      return {};
    } else {
      return body();
    }
  } catch (const std::exception&) {
    return current_error();
  }
}

}  // namespace sightline
