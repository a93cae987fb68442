#include "bake/context.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace sightline::bake {

void Context::begin_stage(std::string name, std::uint64_t steps) {
  end_stage();
  stage_ = std::move(name);
  stage_start_ = Clock::now();
  steps_ = std::max<std::uint64_t>(steps, 1);
  steps_done_ = 0;
  advance(0);
}

void Context::advance(std::uint64_t steps) {
  if (!def_.on_progress) return;
  const std::scoped_lock lock(mutex_);
  steps_done_ = std::min(steps_done_ + steps, steps_);
  if (!def_.on_progress({stage_, double(steps_done_) / double(steps_)})) {
    fail(ErrorCode::cancelled, "the bake was cancelled");
  }
}

void Context::warn(std::string message) {
  const std::scoped_lock lock(mutex_);
  if (def_.on_warning) def_.on_warning(message);
  report_.warnings.push_back(std::move(message));
}

BakeReport Context::finish() {
  cache_.trim();
  end_stage();
  return std::move(report_);
}

void Context::end_stage() {
  if (stage_.empty()) return;
  auto stage = std::ranges::find(report_.stages, stage_, &BakeReport::Stage::name);
  if (stage == report_.stages.end()) stage = report_.stages.insert(stage, {stage_});
  stage->seconds += std::chrono::duration<double>(Clock::now() - stage_start_).count();
}

}  // namespace sightline::bake
