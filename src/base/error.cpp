#include "base/error.hpp"

#include <new>

namespace sightline {

void throw_formatted(ErrorCode code, std::string_view format, std::format_args arguments) {
  throw Error(code, std::vformat(format, arguments));
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {ErrorCode::out_of_memory, "out of memory"};
  } catch (const std::exception& error) {
    return {ErrorCode::internal, error.what()};
  }
}

}  // namespace sightline
