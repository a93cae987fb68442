// Reads numbered parts of a pack in the order asked, a bounded number at a time, and tries again those that fail.
#pragma once

#include "world/loader.hpp"

namespace sightline::world {

template <class Part>
class Fetcher {
 public:
  struct Def {
    RunTask run_task;
    size_t max_pending = 0;
    /// Gives a task that reads the part. The task must own all that it uses.
    std::function<std::function<Part()>(uint32_t number)> reader_of;
    std::function<void(uint32_t number, Part)> take;
    std::function<void(const Error&)> report_failure;
  };

  explicit Fetcher(Def def) : def_(std::move(def)), loader_(def_.run_task) {}

  void want(uint32_t number) { wanted_.push_back(number); }
  bool idle() const { return wanted_.empty() && failed_.empty() && loader_.pending() == 0; }

  /// Call it once a frame. It takes in parts for as long as `has_room()`.
  template <class HasRoom>
  void update(HasRoom has_room) {
    ++frame_;
    for (; !failed_.empty() && failed_.front().retry_at <= frame_; failed_.pop_front()) want(failed_.front().number);
    do {
      for (; !wanted_.empty() && loader_.pending() < def_.max_pending; wanted_.pop_front()) start(wanted_.front());
    } while (has_room() && loader_.deliver());
  }
  void update() {
    update([] { return true; });
  }

 private:
  static constexpr uint64_t retry_frames = 60;

  struct Failed {
    uint32_t number;
    uint64_t retry_at;
  };

  void start(uint32_t number) {
    loader_.start(def_.reader_of(number), [this, number](Result<Part> part) {
      if (part) return def_.take(number, std::move(part).value());
      failed_.push_back({number, frame_ + retry_frames});
      def_.report_failure(part.error());
    });
  }

  Def def_;
  Loader loader_;
  std::deque<uint32_t> wanted_;
  std::deque<Failed> failed_;
  uint64_t frame_ = 0;
};

}  // namespace sightline::world
