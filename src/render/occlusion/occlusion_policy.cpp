#include "render/occlusion/occlusion_policy.hpp"

namespace sightline::render {
namespace {

using shared::crowd_strips;
using shared::crowd_unit;

// What the pass costs, in the triangles that take as long to draw. docs/performance.md has the measurement.
constexpr float cost_of_a_pixel = 0.12F;
constexpr float cost_of_a_pass = 15'000;
/// After occluders have failed to pay, they are not tried for this many frames.
constexpr uint32_t rest_after_loss = 120;

}  // namespace

Range OcclusionPolicy::choose_rows(const RenderSettings& settings, VkExtent2D extent, bool uses_sets) const {
  if (!settings.culling || settings.occlusion == Occlusion::never) return {};
  // Whoever marks an occluder knows of something behind it.
  if (settings.occlusion == Occlusion::always || (counts_.marked_occluders > 0 && !uses_sets))
    return {0, extent.height};
  if (rest_frames_ > 0 || counts_.marked_occluders + counts_.automatic_occluders == 0) return {};

  // The run of strips with the greatest gain, by Kadane's method.
  const float strip_cost = cost_of_a_pixel * float(extent.width) * float(extent.height) / crowd_strips;
  Range best;
  float best_gain = cost_of_a_pass;
  Range run;
  float gain = 0;
  for (uint32_t strip = 0; strip < crowd_strips; ++strip) {
    if (gain <= 0) {
      run = {strip, 0};
      gain = 0;
    }
    gain += float(counts_.crowd[strip]) / crowd_unit * triangles_a_piece_ - strip_cost;
    ++run.count;
    if (gain > best_gain) {
      best = run;
      best_gain = gain;
    }
  }
  const uint32_t first = best.first * extent.height / crowd_strips;
  return {first, divide_up(best.end() * extent.height, crowd_strips) - first};
}

void OcclusionPolicy::learn(const shared::ListCounts& counts, const FrameStats& stats, Range rows, VkExtent2D extent) {
  counts_ = counts;
  if (rows.count == 0) {
    // Only a frame that hides nothing tells what hidden pieces would cost.
    triangles_a_piece_ = float(stats.triangles) / float(std::max(stats.pieces, 1U));
    rest_frames_ -= rest_frames_ > 0;
    return;
  }
  const float cost =
      cost_of_a_pass + cost_of_a_pixel * float(rows.count * extent.width) + float(stats.occluder_triangles);
  if (float(counts.occluded_pieces) * triangles_a_piece_ < cost) rest_frames_ = rest_after_loss;
}

}  // namespace sightline::render
