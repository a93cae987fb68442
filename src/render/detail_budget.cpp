#include "render/detail_budget.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sightline::render {
namespace {

/// Beyond this the picture is of no use, so a budget that is too small is passed instead.
constexpr float max_factor = 32;
/// The error is left alone while frames use between this share of the budget and all of it.
constexpr float comfortable_share = 0.8F;
constexpr float max_rise_a_frame = 1.1F;
constexpr float fall_a_frame = 0.98F;

}  // namespace

void DetailBudget::learn(const FrameStats& completed, const RenderSettings& settings) {
  if (!settings.triangle_budget || settings.lod_error_pixels == 0) {
    *this = {};
    return;
  }
  const float before = factor_;
  const bool budget_changed = std::exchange(budget_, *settings.triangle_budget) != *settings.triangle_budget;
  if (budget_changed || completed.triangles < recovered_triangles_.value_or(0) * 9 / 10) recovered_triangles_.reset();

  // The steps are small because a frame's count arrives some frames after its error was chosen.
  const float share = float(completed.triangles) / float(std::max(budget_, 1U));
  if (share > 1) {
    factor_ *= std::clamp(std::sqrt(share), 1.02F, max_rise_a_frame);
    was_over_ = true;
  } else if (was_over_) {
    recovered_triangles_ = completed.triangles;
    was_over_ = completed.lod_error_pixels != error_pixels(settings);
  } else if (share < comfortable_share && !recovered_triangles_) {
    factor_ *= fall_a_frame;
  }
  factor_ = std::clamp(factor_, 1.F, max_factor);
  settled_ = factor_ == before;
}

}  // namespace sightline::render
