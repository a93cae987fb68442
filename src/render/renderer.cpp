// The order of a frame.

#include "sightline/renderer.hpp"

#include "render/detail_budget.hpp"
#include "render/draw/surface_pipeline.hpp"
#include "render/merged/merged_geometry.hpp"
#include "render/occlusion/occluder_pass.hpp"
#include "render/occlusion/occlusion_policy.hpp"
#include "render/readback.hpp"

namespace sightline {
namespace {

using namespace render;
using shared::class_count;

/// On a desktop GPU, merging pays from about this many sub-draws on.
constexpr uint32_t many_sub_draws = 2000;

/// Submit::automatic stays only where the path is chosen frame by frame.
Submit submit_for(const RendererDef& def) {
  if (def.submit == Submit::indirect && !def.features.multi_draw_indirect) {
    fail(ErrorCode::unsupported, "the device has no multi-draw, so it needs the merged path");
  }
  const bool must_merge = def.features.tiled || !def.features.multi_draw_indirect;
  return def.submit == Submit::automatic && must_merge ? Submit::merged : def.submit;
}

using SurfacePipelines = std::array<gpu::Owned<VkPipeline>, class_count>;

SurfacePipelines make_surface_pipelines(const Layouts& layouts, const RendererDef& def, bool merged) {
  SurfacePipelines pipelines;
  for (uint32_t i = 0; i < class_count; ++i) {
    pipelines[i] = make_surface_pipeline(layouts, def.target,
                                         {.drawn_class = i,
                                          .draws_merged = merged,
                                          .shading = uint32_t(def.shading),
                                          .encodes_srgb = def.target.encode_srgb,
                                          .texture_descriptors = def.features.max_texture_descriptors});
  }
  return pipelines;
}

void require_usable(const RenderSettings& settings) {
  const bool usable = settings.lod_error_pixels >= 0 && settings.occlusion_margin_m >= 0 &&
                      length(from_api(settings.lighting.sun_direction)) > 0;
  if (!usable) {
    fail(ErrorCode::invalid_argument,
         "the LOD error and the occlusion margin cannot be negative, nor the sun's direction zero");
  }
}

}  // namespace

struct Renderer::Parts {
  Parts(world::State& state, const RendererDef& def);
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() { world.has_renderer = false; }

  void prepare(const FrameDef& frame);
  void plan(const Viewpoint& viewpoint);
  FrameStats planned_stats() const;
  void learn(uint64_t completed);
  void draw(VkCommandBuffer commands, uint32_t material_class) const;

  world::State& world;
  const uint32_t view_count;
  const Submit submit;
  gpu::Device device;
  gpu::Uploads uploads{device};
  Layouts layouts{device};
  GpuScene scene{layouts, world, uploads};
  CullPipelines cull_pipelines{layouts};
  DrawList list{layouts, cull_pipelines, scene};
  OccluderPass occluders;
  std::optional<MergedGeometry> merged;
  SurfacePipelines indirect_pipelines, merged_pipelines;
  Readback readback{device};
  DetailBudget budget;
  OcclusionPolicy occlusion;

  RenderSettings settings;
  VkExtent2D extent{};
  bool has_occluders = false;
  bool merges = false;
  bool merging_pays = false;
  FrameStats completed_stats;
  uint64_t last_loading_frame = 0;
};

Renderer::Parts::Parts(world::State& state, const RendererDef& def)
    : world(state),
      view_count(def.target.view_count),
      submit(submit_for(def)),
      device(def.physical_device, def.device, def.features, def.pipeline_cache),
      occluders(layouts, cull_pipelines, scene, def.target) {
  if (submit != Submit::merged) indirect_pipelines = make_surface_pipelines(layouts, def, false);
  if (submit != Submit::indirect) {
    merged_pipelines = make_surface_pipelines(layouts, def, true);
    merged.emplace(layouts, def.merged_vertices);
  }
  world.has_renderer = true;
}

void Renderer::Parts::prepare(const FrameDef& frame) {
  if (frame.views.size() != view_count || frame.number <= std::max(device.frame(), frame.completed)) {
    fail(ErrorCode::invalid_argument, "a frame needs {} views, and a number above those of earlier frames", view_count);
  }
  require_usable(settings);
  const Viewpoint viewpoint(frame.views, frame.extent, settings.occlusion_margin_m);
  device.begin_frame(frame.number, frame.completed);
  learn(frame.completed);
  gpu::Recorder recorder(device, frame.commands);

  scene.update(recorder);
  plan(viewpoint);
  const FrameStats stats = planned_stats();
  uploads.record(recorder);
  scene.declare_reads(recorder);

  if (has_occluders) occluders.record(recorder);
  list.record(recorder);
  if (merges) merged->record(recorder, list);
  list.declare_draws(recorder);
  readback.record(recorder, stats, list, has_occluders ? &occluders.list : nullptr);
  if (!scene.settled()) last_loading_frame = frame.number;
}

void Renderer::Parts::plan(const Viewpoint& viewpoint) {
  const bool uses_sets = settings.culling && world.sets_hold(viewpoint.ray_origins());
  const world::CandidateList& candidates = world.candidates(uses_sets);
  extent = viewpoint.extent;
  const Range pyramid_rows = occlusion.choose_rows(settings, extent, uses_sets);
  has_occluders = pyramid_rows.count > 0;

  merges = submit == Submit::merged || merging_pays;
  if (merges) merged->plan(viewpoint.camera, world.packs_version(), uploads);
  scene.write_frame(viewpoint, settings, uses_sets, merges ? merged->origin_block() : ivec3(0));
  scene.write_candidates(candidates);
  const ListDef def{.viewpoint = viewpoint,
                    .candidates = candidates,
                    .loads = candidates.loads,
                    .flags = (settings.culling ? shared::list_culls : 0) |

                             (merges ? 0 : shared::list_writes_commands),
                    .lod_error_pixels = budget.error_pixels(settings),
                    .automatic_occluders = settings.automatic_occluders,
                    .pyramid_rows = pyramid_rows};
  if (has_occluders) occluders.plan(def, uploads);
  list.plan(def, occluders.pyramid, uploads);
}

FrameStats Renderer::Parts::planned_stats() const {
  FrameStats stats{.number = device.frame(),
                   .merged = merges,
                   .candidates = list.view().item_capacity,
                   .lod_error_pixels = budget.error_pixels(settings),
                   .uploaded_bytes = uploads.bytes(),
                   .resident_bytes = scene.geometry.resident_bytes() + scene.textures.resident_bytes()};
  for (uint32_t i = 0; i < class_count; ++i) {
    if (list.loads()[i].clusters == 0) continue;
    const uint32_t merged_draws = merges ? merged->draw_count(list, i) : 0;
    stats.draw_calls += submit == Submit::merged ? merged_draws : 1;
    stats.sub_draws += merges ? merged_draws : list.view().command_capacity[int(i)] + 1;
  }
  return stats;
}

void Renderer::Parts::learn(uint64_t completed) {
  while (const std::optional<FrameReport> report = readback.take(completed)) {
    completed_stats = report->stats;
    if (!completed_stats.merged && device.features.draw_indirect_count) {
      const uvec4 counts = report->main.command_count;
      completed_stats.sub_draws = counts.x + counts.y + counts.z;
    }
    list.learn(report->main);
    merging_pays = submit == Submit::automatic && list.recent_runs() >= many_sub_draws &&
                   merged->fits_easily(WHOLE_TALLY(report->main));
    if (report->occluders) occluders.list.learn(*report->occluders);
    budget.learn(completed_stats, settings);
    occlusion.learn(report->main.counts, completed_stats, report->pyramid_rows, extent);
    if (completed_stats.number <= last_loading_frame) occlusion.reconsider();
  }
}

void Renderer::Parts::draw(VkCommandBuffer commands, uint32_t material_class) const {
  if (list.loads()[material_class].clusters == 0) return;
  begin_drawing(device, commands, *(merges ? merged_pipelines : indirect_pipelines)[material_class], extent);
  list.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
  layouts.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, Layouts::texture_set, {scene.textures.descriptor_set()});
  if (merges) return merged->draw(commands, list, material_class, submit == Submit::automatic);
  bind_streams(device, commands, {*scene.geometry.positions, *scene.geometry.attributes});
  bind_pool_indices(device, commands, scene.geometry);
  list.draw(commands, material_class);
}

Result<Renderer> Renderer::create(World& world, const RendererDef& def) {
  return guarded([&] {
    if (world.state_->has_renderer) fail(ErrorCode::invalid_argument, "the world already has a renderer");
    if (!def.physical_device.get_instance_proc_addr || !def.device || !def.target.render_pass ||
        def.features.max_texture_descriptors == 0) {
      fail(ErrorCode::invalid_argument, "a renderer needs a loader, a device, a render pass and the device's features");
    }
    if (def.target.view_count < 1 || def.target.view_count > shared::max_views) {
      fail(ErrorCode::invalid_argument, "a renderer draws 1 or 2 views, not {}", def.target.view_count);
    }
    return Renderer(std::make_unique<Parts>(*world.state_, def));
  });
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

RenderSettings& Renderer::settings() { return parts_->settings; }

Result<> Renderer::prepare(const FrameDef& frame) {
  return guarded([&] { parts_->prepare(frame); });
}

void Renderer::draw(VkCommandBuffer commands, MaterialClass material_class) {
  parts_->draw(commands, uint32_t(material_class));
}

void Renderer::draw(VkCommandBuffer commands) {
  for (const MaterialClass material_class : material_classes) draw(commands, material_class);
}

void Renderer::draw_occluder_overlay(VkCommandBuffer commands) {
  if (!parts_->has_occluders) return;
  parts_->list.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
  parts_->occluders.draw_overlay(commands);
}

const FrameStats& Renderer::stats(std::uint64_t completed) {
  parts_->learn(completed);
  return parts_->completed_stats;
}

bool Renderer::settled() const {
  const FrameStats& stats = parts_->completed_stats;
  return stats.number > parts_->last_loading_frame && stats.dropped_clusters == 0 && parts_->budget.settled();
}

}  // namespace sightline
