#include "render/cull/draw_list.hpp"

namespace sightline::render {
namespace {

using namespace shared;

constexpr uint32_t select_shader[] =
#include "shaders/select.inc"
    ;
constexpr uint32_t count_shader[] =
#include "shaders/count.inc"
    ;
constexpr uint32_t scatter_shader[] =
#include "shaders/scatter.inc"
    ;
constexpr uint32_t clusters_shader[] =
#include "shaders/clusters.inc"
    ;

/// An opaque piece is an occluder when its radius is at least this part of its distance.
constexpr float automatic_occluder_size = 0.08F;
/// With two clusters for each candidate, this is the room before any frame has told of a need for more.
constexpr uint64_t least_cluster_capacity = 1 << 19;
/// Where the GPU gives the count, unused sub-draws cost only their memory.
constexpr uint64_t least_counted_commands = 1 << 15;
constexpr uint64_t spare_uncounted_commands = 256;

uint32_t group_count(uint64_t jobs, uint32_t jobs_a_group, uint32_t most) {
  return std::clamp<uint64_t>(divide_up(jobs, jobs_a_group), 1, most);
}

uint32_t fading_peak(uint32_t peak, uint32_t latest) { return std::max(latest, peak - divide_up(peak, 32)); }

}  // namespace

CullPipelines::CullPipelines(const Layouts& layouts)
    : select(layouts.make_compute(select_shader)),
      count(layouts.make_compute(count_shader)),
      scatter(layouts.make_compute(scatter_shader)),
      clusters(layouts.make_compute(clusters_shader)) {}

DrawList::DrawList(const Layouts& layouts, const CullPipelines& pipelines, GpuScene& scene)
    : state(layouts.device, gpu::storage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, sizeof(ListState)),
      visible(layouts.device, gpu::storage),
      commands(layouts.device, gpu::storage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT),
      layouts_(layouts),
      pipelines_(pipelines),
      scene_(scene),
      view_buffer_(layouts.device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, sizeof(ListView)),
      items_(layouts.device, gpu::storage),
      set_(layouts.list) {}

void DrawList::plan(const ListDef& def, gpu::Buffer& pyramid, gpu::Uploads& uploads) {
  const Viewpoint& viewpoint = def.viewpoint;
  const float tolerance = def.lod_error_pixels * viewpoint.pixel_size;
  const uint64_t most_clusters = layouts_.device.features.max_storage_buffer_bytes / sizeof(VisibleCluster);
  const uint64_t wanted_clusters =
      least_cluster_capacity + uint64_t{2} * std::max(recent_clusters_, def.candidates.instance_count);
  loads_ = def.loads;
  view_ = {
      .eyes = {viewpoint.eyes[0], viewpoint.eyes[1]},
      .eye_count = viewpoint.eye_count,
      .flags = def.flags,
      .tolerance_m = viewpoint.is_perspective ? 0 : tolerance,
      .tolerance_per_m = viewpoint.is_perspective ? tolerance : 0,
      .candidate_count = uint32_t(def.candidates.rows.size()),
      .item_capacity = def.candidates.instance_count,
      .cluster_capacity = uint32_t(std::min({loads_.total().clusters, wanted_clusters, most_clusters})),
      .automatic_occluder_size = def.automatic_occluders ? automatic_occluder_size : std::numeric_limits<float>::max(),
      .pyramid_rows = {def.pyramid_rows.first, def.pyramid_rows.end()}};
  plan_commands();
  items_.reserve(2 * sizeof(uvec2) * view_.item_capacity);
  visible.reserve(sizeof(VisibleCluster) * view_.cluster_capacity);

  uploads.write_items<ListView>(view_buffer_, 0, {&view_, 1});
  uploads.write(state, offsetof(ListTotals, counts), std::array<std::byte, sizeof(ListCounts)>{});
  pyramid_ = &pyramid;
  set_.follow(std::array{&view_buffer_, &scene_.candidates, &pyramid, &state, &items_, &visible, &commands});
}

// The CPU cannot know how many sub-draws there will be. Whatever it guesses, the overflow command draws the rest.
void DrawList::plan_commands() {
  const DeviceFeatures& features = layouts_.device.features;
  const bool has_sub_draws = (view_.flags & list_writes_commands) != 0;
  const uint64_t most = std::min<uint64_t>(features.multi_draw_indirect ? features.max_sub_draws : 1,
                                           features.max_storage_buffer_bytes / sizeof(DrawCommand) / class_count) -
                        1;
  uint32_t count = 0;
  for (int i = 0; i < int(class_count); ++i) {
    const uint64_t recent = recent_runs_[i];
    const uint64_t guess = features.draw_indirect_count ? std::max(least_counted_commands, 2 * recent)
                                                        : recent + recent / 2 + spare_uncounted_commands;
    view_.first_command[i] = count;
    view_.command_capacity[i] = has_sub_draws ? std::min({loads_[i].clusters, guess, most}) : 1;
    count += view_.command_capacity[i] + 1;
  }
  commands.reserve(sizeof(DrawCommand) * count);
  if (has_sub_draws && !features.draw_indirect_count) view_.flags |= list_clears_unused_commands;
}

void DrawList::record(gpu::Recorder& recorder) {
  bind(recorder.commands, VK_PIPELINE_BIND_POINT_COMPUTE);
  recorder.use(view_buffer_, gpu::compute_read | gpu::draw_read).use(*pyramid_, gpu::compute_read | gpu::draw_read);
  sort(recorder);
  list_clusters(recorder);
}

// The result is in the second half of `items_`, after one pass or three.
void DrawList::sort(gpu::Recorder& recorder) {
  const uvec3 groups(group_count(view_.item_capacity, lanes, max_sort_groups), 1, 1);
  const auto dispatch = [&](const gpu::Owned<VkPipeline>& pipeline) {
    recorder.use(state, gpu::compute_write).use(items_, gpu::compute_write).dispatch(*pipeline, groups);
  };
  // Only blended pieces have keys with more than the top digit.
  const uint32_t first_shift = loads_[class_blended].clusters > 0 ? 0 : top_digit_shift;
  uint32_t first_source_item = 0;
  for (uint32_t shift = first_shift; shift <= top_digit_shift; shift += 8) {
    layouts_.push(recorder.commands, uvec2(shift, first_source_item));
    dispatch(shift == first_shift ? pipelines_.select : pipelines_.count);
    dispatch(pipelines_.scatter);
    first_source_item = view_.item_capacity - first_source_item;
  }
}

void DrawList::list_clusters(gpu::Recorder& recorder) {
  // Several clusters are tried for each that is drawn.
  const uvec3 groups(group_count(expected_clusters(), lanes / 8, max_cluster_groups), class_count, 1);
  for (const uint32_t writes : {0, 1}) {
    layouts_.push(recorder.commands, writes);
    if (writes) recorder.use(visible, gpu::compute_write).use(commands, gpu::compute_write);
    recorder.use(state, gpu::compute_write).use(items_, gpu::compute_read).dispatch(*pipelines_.clusters, groups);
  }
}

void DrawList::learn(const ListTotals& totals) {
  recent_clusters_ = fading_peak(recent_clusters_, WHOLE_TALLY(totals).x);
  for (int i = 0; i < int(class_count); ++i) recent_runs_[i] = fading_peak(recent_runs_[i], totals.tally[i].y);
}

uint32_t DrawList::expected_clusters() const { return std::min(view_.cluster_capacity, recent_clusters_ + 2 * lanes); }

void DrawList::declare_draws(gpu::Recorder& recorder) {
  recorder.use(state, gpu::draw_read | gpu::copy_read).use(visible, gpu::draw_read).use(commands, gpu::draw_read);
}

void DrawList::bind(VkCommandBuffer command_buffer, VkPipelineBindPoint point) const {
  layouts_.bind(command_buffer, point, Layouts::scene_set, {scene_.descriptor_set(), *set_});
}

void DrawList::draw(VkCommandBuffer command_buffer, uint32_t material_class) const {
  const gpu::Device& device = layouts_.device;
  const VkDeviceSize offset = view_.first_command[int(material_class)] * sizeof(DrawCommand);
  const uint32_t most = view_.command_capacity[int(material_class)] + 1;
  if (device.features.draw_indirect_count) {
    const VkDeviceSize count_offset = offsetof(ListTotals, command_count) + material_class * sizeof(uint32_t);
    device.vk.CmdDrawIndexedIndirectCountKHR(command_buffer, *commands, offset, *state, count_offset, most,
                                             sizeof(DrawCommand));
  } else {
    draw(command_buffer, material_class, {0, most});
  }
}

void DrawList::draw(VkCommandBuffer command_buffer, uint32_t material_class, Range which) const {
  const VkDeviceSize offset = (view_.first_command[int(material_class)] + which.first) * sizeof(DrawCommand);
  layouts_.device.vk.CmdDrawIndexedIndirect(command_buffer, *commands, offset, which.count, sizeof(DrawCommand));
}

}  // namespace sightline::render
