#include "render/readback.hpp"

#include <cstring>

namespace sightline::render {

using shared::ListTotals;

void Readback::record(gpu::Recorder& recorder, FrameStats stats, DrawList& main, DrawList* occluders) {
  if (spare_.empty()) spare_.emplace_back(device_, 0, 2 * sizeof(ListTotals), gpu::Memory::readback);
  gpu::Buffer buffer = std::move(spare_.back());
  spare_.pop_back();

  recorder.use(buffer, gpu::copy_write).barrier();
  VkBufferCopy region{0, 0, sizeof(ListTotals)};
  for (const DrawList* list : {&main, occluders}) {
    if (list) recorder.vk.CmdCopyBuffer(recorder.commands, *list->state, *buffer, 1, &region);
    region.dstOffset += region.size;
  }
  recorder.use(buffer, gpu::host_read).barrier();

  stats.dispatches = recorder.dispatches;
  stats.barriers = recorder.barriers;
  const uvec2 rows = main.view().pyramid_rows;
  pending_.push_back({std::move(buffer), stats, main.view().cluster_capacity, {rows.x, rows.y - rows.x}});
}

std::optional<FrameReport> Readback::take(uint64_t completed) {
  if (pending_.empty() || pending_.front().stats.number > completed) return std::nullopt;
  Pending& frame = pending_.front();
  std::array<ListTotals, 2> totals;
  std::memcpy(totals.data(), frame.buffer.mapped().data(), sizeof totals);

  FrameReport report{.stats = frame.stats, .main = totals[0], .pyramid_rows = frame.pyramid_rows};
  FrameStats& stats = report.stats;
  stats.pieces = totals[0].first_sorted.w;
  stats.clusters = WHOLE_TALLY(totals[0]).x;
  stats.triangles = WHOLE_TALLY(totals[0]).z;
  stats.dropped_clusters = stats.clusters - std::min(stats.clusters, frame.cluster_capacity);
  stats.occluded_pieces = totals[0].counts.occluded_pieces;
  stats.overflow_clusters = totals[0].counts.overflow_clusters;
  stats.merged_vertices_written = totals[0].counts.merged_vertices_written;
  stats.merged_triangles_written = totals[0].counts.merged_triangles_written;
  if (frame.pyramid_rows.count > 0) {
    report.occluders = totals[1];
    stats.occluder_draw_calls = 1;
    stats.occluder_triangles =
        WHOLE_TALLY(totals[1]).z + uint64_t{totals[1].counts.overflow_clusters} * shared::max_cluster_triangles;
  }

  // The host has waited for the frame, so nothing that it did needs a barrier any more.
  frame.buffer.history = {};
  spare_.push_back(std::move(frame.buffer));
  pending_.pop_front();
  return report;
}

}  // namespace sightline::render
