// How Sightline reports failure: calls that can fail return a Result, and no exception leaves the library.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace sightline {

enum class ErrorCode {
  invalid_argument,  ///< The caller passed a bad setting or a stale handle.
  invalid_input,     ///< A file is damaged, or is not what it should be.
  io,                ///< A file could not be read or written.
  limit,             ///< A documented limit or a capacity that the host chose was passed.
  unsupported,       ///< The device lacks something that is required.
  out_of_memory,
  device,  ///< Vulkan failed in another way, such as a lost device.
  cancelled,
  internal,  ///< A fault in Sightline or in a library that it uses.
};

/// what() is one line that names the place, the cause and, where there is one, the remedy.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

/// A value, or the error that prevented it.
template <class T = std::monostate>
class [[nodiscard]] Result {
 public:
  Result(T value = {}) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  const Error& error() const { return *std::get_if<Error>(&state_); }

  /// The value. On a failed result this throws the Error, or aborts in a host that is built without exceptions.
  T& value() & { return *checked(); }
  T value() && { return std::move(*checked()); }

 private:
  T* checked() {
    if (T* value = std::get_if<T>(&state_)) return value;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw Error(error());
#else
    std::abort();
#endif
  }

  std::variant<T, Error> state_;
};

}  // namespace sightline
