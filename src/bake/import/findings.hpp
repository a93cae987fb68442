// Collects what is wrong with a level, so that its author hears of every problem at once.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "bake/context.hpp"

namespace sightline::bake {

/// Text from a file, made fit for a message: one line of valid UTF-8, and not too long.
std::string printable(std::string_view text);

/// Such as `node 12 "Door"`.
std::string label(std::string_view kind, size_t index, std::string_view name);

/// "; did you mean WORD?" for the one of `known` that `word` is likely a misspelling of, or nothing.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

/// Any thread may add to it, and what is reported does not depend on their order.
class Findings {
 public:
  /// Something that was worked around. Equal `problem`s make one warning, which names the first few places.
  void warn(const std::string& place, const std::string& problem);
  /// Something that stops the bake. Equal causes make one line.
  void add_error(const std::string& place, const Error& error);

  /// Runs `body`, and tells whether it succeeded. If not, its error is filed under the name that `place` returns.
  /// A limit that is passed ends the import at once.
  template <class Place, class Body>
  bool attempt(const Place& place, const Body& body) {
    try {
      body();
      return true;
    } catch (const Error& error) {
      if (error.code() == ErrorCode::limit) throw Error(error.code(), place() + ": " + error.what());
      add_error(place(), error);
      return false;
    }
  }

  void report_warnings(std::string_view file, Context& context) const;
  /// Throws one error if there were any. Its first line stands alone; further problems follow, one a line.
  void throw_errors() const;

 private:
  struct Places {
    std::set<std::string> first;
    size_t count = 0;
    ErrorCode code = ErrorCode::invalid_input;

    void add(const std::string& place);
    std::string describe(const std::string& problem) const;
  };

  std::mutex mutex_;
  std::map<std::string, Places> warnings_;
  std::map<std::string, Places> errors_;
};

}  // namespace sightline::bake
