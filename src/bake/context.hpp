// What every stage of a bake is given: the settings, the cache, and a way to report.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "bake/cache.hpp"
#include "sightline/bake.hpp"

namespace sightline::bake {

/// Stages run their parallel work with TBB, inside an arena that the recipe has sized.
class Context {
 public:
  explicit Context(const BakeDef& def) : def_(def), cache_(def.cache_folder, def.cache_limit_bytes) {}

  const BakeSettings& settings() const { return def_.settings; }
  const Cache& cache() const { return cache_; }

  /// Ends the stage before. A name that comes again adds to that stage's time.
  void begin_stage(std::string name, std::uint64_t steps = 1);
  /// Counts steps of the current stage as done, and throws if the bake is cancelled. Any thread may call it;
  /// long work calls it with 0 now and then.
  void advance(std::uint64_t steps = 1);
  /// Reports a problem that the bake works around. Any thread may call it.
  void warn(std::string message);

  /// Trims the cache, ends the last stage, and gives the stages' times and the warnings.
  BakeReport finish();

 private:
  using Clock = std::chrono::steady_clock;

  void end_stage();

  const BakeDef& def_;
  Cache cache_;
  std::mutex mutex_;
  BakeReport report_;
  std::string stage_;
  Clock::time_point stage_start_;
  std::uint64_t steps_ = 1;
  std::uint64_t steps_done_ = 0;
};

}  // namespace sightline::bake
