// Runs reads on the host's tasks, and hands their results back to the thread that owns the world.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <mutex>

#include "base/error.hpp"
#include "base/math.hpp"
#include "sightline/world.hpp"

namespace sightline::world {

using RunTask = decltype(WorldDef::run_task);

/// Results that arrive after the Loader is gone are dropped, so their receivers may refer to its owner.
class Loader {
 public:
  explicit Loader(RunTask run_task) : run_task_(std::move(run_task)) {}

  /// Runs `work` as a task, which must own all that it uses. A later deliver() passes its Result to `receive`.
  template <class Work, class Receive>
  void start(Work work, Receive receive) {
    launch([work = std::move(work), receive = std::move(receive)] {
      auto result = std::make_shared<decltype(guarded(work))>(guarded(work));
      return Delivery([result, receive] { receive(std::move(*result)); });
    });
  }

  /// Passes on the oldest result that has arrived. Returns false if there is none.
  bool deliver();
  /// The tasks whose results have not been passed on.
  size_t pending() const { return pending_; }

 private:
  using Delivery = std::function<void()>;
  struct Mailbox {
    std::mutex mutex;
    std::deque<Delivery> deliveries;
  };

  void launch(std::function<Delivery()> task);

  RunTask run_task_;
  std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
  size_t pending_ = 0;
};

}  // namespace sightline::world
