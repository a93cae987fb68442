#pragma once

#include <chrono>
#include <string>

#include "sightline/bake.hpp"

namespace sightline::cli {

/// Shows a bake's stage and its time left on standard error: as a bar on a terminal, else as a line now and then.
/// While it lives, Ctrl-C cancels the bake instead of ending the program, so that the bake can tidy up.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Returns false once the user has asked to stop.
  bool show(const BakeProgress& progress);
  /// Makes way for other output.
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  bool is_terminal_;
  bool is_on_screen_ = false;
  std::string stage_;
  Clock::time_point stage_start_;
  Clock::time_point last_shown_ = Clock::now();
};

}  // namespace sightline::cli
