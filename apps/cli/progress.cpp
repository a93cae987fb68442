#include "cli/progress.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cmath>
#include <csignal>
#include <format>
#include <iostream>

namespace sightline::cli {
namespace {

using namespace std::chrono_literals;

constexpr std::array stop_signals{SIGINT, SIGTERM};
constexpr size_t bar_width = 30;

/// A signal handler can reach nothing but a global.
std::atomic<bool> stop_requested = false;

void request_stop(int signal) {
  stop_requested = true;
  std::signal(signal, SIG_DFL);
}

std::string time_left(std::chrono::duration<double> spent, double fraction) {
  if (fraction < 0.01 || spent < 500ms) return "";
  const auto seconds = std::lround(spent.count() * (1 - fraction) / fraction);
  return std::format(", {}:{:02} left", seconds / 60, seconds % 60);
}

}  // namespace

ProgressBar::ProgressBar() : is_terminal_(isatty(STDERR_FILENO) != 0) {
  for (const int signal : stop_signals) std::signal(signal, request_stop);
}

ProgressBar::~ProgressBar() {
  erase();
  for (const int signal : stop_signals) std::signal(signal, SIG_DFL);
}

bool ProgressBar::show(const BakeProgress& progress) {
  const Clock::time_point now = Clock::now();
  if (stage_ != progress.stage) {
    stage_ = progress.stage;
    stage_start_ = now;
  }
  if (now - last_shown_ >= (is_terminal_ ? 100ms : 2s)) {
    last_shown_ = now;
    erase();
    const std::string done(size_t(progress.fraction * bar_width), '#');
    std::cerr << std::format("[{:-<{}}] {} {:.0f}%{}{}", done, bar_width, stage_, progress.fraction * 100,
                             time_left(now - stage_start_, progress.fraction), is_terminal_ ? "" : "\n");
    is_on_screen_ = is_terminal_;
  }
  return !stop_requested;
}

void ProgressBar::erase() {
  if (is_on_screen_) std::cerr << "\r\x1b[K";
  is_on_screen_ = false;
}

}  // namespace sightline::cli
