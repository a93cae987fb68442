#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "sightline/world.hpp"

namespace sightline::host {

/// Threads for a World's tasks. Tasks that have not started when the pool goes are dropped.
class TaskPool {
 public:
  TaskPool();

  /// The pool must outlive the World that is made from this.
  WorldDef world_def();

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::function<void()>> tasks_;
  std::vector<std::jthread> threads_;
};

}  // namespace sightline::host
