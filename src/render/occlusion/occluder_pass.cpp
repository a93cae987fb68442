#include "render/occlusion/occluder_pass.hpp"

#include "render/draw/surface_pipeline.hpp"

namespace sightline::render {
namespace {

using namespace shared;

constexpr uint32_t pyramid_shader[] =
#include "shaders/pyramid.inc"
    ;
constexpr uint32_t multisampled_pyramid_shader[] =
#include "shaders/pyramid_multisampled.inc"
    ;
constexpr uint32_t overlay_vertex_shader[] =
#include "shaders/overlay_vertex.inc"
    ;
constexpr uint32_t overlay_fragment_shader[] =
#include "shaders/overlay_fragment.inc"
    ;

constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;
constexpr VkImageLayout drawing_layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
constexpr VkImageLayout reading_layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;

gpu::Owned<VkRenderPass> make_render_pass(gpu::Device& device, const TargetDef& target) {
  const VkAttachmentDescription depth{.format = depth_format,
                                      .samples = target.samples,
                                      .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                      .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                      .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                      .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                      .initialLayout = drawing_layout,
                                      .finalLayout = drawing_layout};
  const VkAttachmentReference reference{0, drawing_layout};
  const VkSubpassDescription subpass{.pDepthStencilAttachment = &reference};
  const uint32_t view_mask = (1U << target.view_count) - 1;
  const VkRenderPassMultiviewCreateInfo multiview{VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO, nullptr, 1,
                                                  &view_mask};
  return device.create(device.vk.CreateRenderPass, device.vk.DestroyRenderPass,
                       {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, target.view_count > 1 ? &multiview : nullptr, 0, 1,
                        &depth, 1, &subpass});
}

gpu::Owned<VkPipeline> make_overlay_pipeline(const Layouts& layouts, const TargetDef& target) {
  const DrawConstants constants{.encodes_srgb = target.encode_srgb};
  gpu::GraphicsDef def = pipeline_for(layouts, target, constants);
  def.vertex_shader = overlay_vertex_shader;
  def.fragment_shader = overlay_fragment_shader;
  def.cull_back_faces = def.test_depth = def.write_depth = false;
  return make_graphics_pipeline(layouts.device, def);
}

}  // namespace

OccluderPass::OccluderPass(const Layouts& layouts, const CullPipelines& pipelines, GpuScene& scene,
                           const TargetDef& target)
    : list(layouts, pipelines, scene),
      pyramid(layouts.device, gpu::storage),
      device_(layouts.device),
      pool_(scene.geometry),
      target_(target),
      render_pass_(make_render_pass(device_, target)),
      depth_pipeline_(make_depth_pipeline(layouts, *render_pass_, target.samples)),
      overlay_pipeline_(make_overlay_pipeline(layouts, target)),
      sampler_(
          device_.create(device_.vk.CreateSampler, device_.vk.DestroySampler, {VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO})),
      reduce_set_layout_(device_, {.storage_buffers = 1, .images = 1, .stages = VK_SHADER_STAGE_COMPUTE_BIT}),
      reduce_layout_(make_pipeline_layout(device_, {&reduce_set_layout_})),
      reduce_pipeline_(make_compute_pipeline(
          device_, *reduce_layout_,
          target.samples == VK_SAMPLE_COUNT_1_BIT ? gpu::Spirv(pyramid_shader) : multisampled_pyramid_shader)),
      reduce_set_(reduce_set_layout_) {}

void OccluderPass::plan(const ListDef& main, gpu::Uploads& uploads) {
  resize(main.viewpoint.extent);
  ListDef def = main;
  def.flags = list_culls | list_of_occluders | list_writes_commands;
  rows_ = std::exchange(def.pyramid_rows, {});
  // A marked occluder may be of any class, and is drawn from both sides.
  def.loads = {};
  def.loads[class_opaque].add(main.loads.total(), 2);
  list.plan(def, pyramid, uploads);
}

void OccluderPass::resize(VkExtent2D extent) {
  extent_ = extent;
  // The image only grows, since a host with dynamic resolution changes the extent often.
  if (depth_) {
    const VkExtent2D held = depth_->def().extent;
    if (extent.width <= held.width && extent.height <= held.height) return;
    extent = {std::max(extent.width, held.width), std::max(extent.height, held.height)};
  }
  depth_.emplace(device_,
                 gpu::ImageDef{.format = depth_format,
                               .extent = extent,
                               .layers = target_.view_count,
                               .samples = target_.samples,
                               .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
  const VkImageView view = depth_->view();
  framebuffer_ = device_.create(
      device_.vk.CreateFramebuffer, device_.vk.DestroyFramebuffer,
      {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, *render_pass_, 1, &view, extent.width, extent.height, 1});
  const uvec2 tiles = pyramid_tiles({extent.width, extent.height});
  pyramid.reserve(sizeof(float) * pyramid_tile_texels * tiles.x * tiles.y * target_.view_count);
  reduce_set_.replace(std::array{&pyramid}, std::array{VkDescriptorImageInfo{*sampler_, view, reading_layout}});
}

void OccluderPass::record(gpu::Recorder& recorder) {
  list.record(recorder);
  draw_depth(recorder);
  reduce(recorder);
}

void OccluderPass::draw_depth(gpu::Recorder& recorder) {
  list.declare_draws(recorder);
  recorder.use(*depth_, gpu::depth_write, drawing_layout).barrier();
  const VkClearValue farthest{.depthStencil = {0, 0}};
  const VkRect2D area{{0, int32_t(rows_.first)}, {extent_.width, rows_.count}};
  const VkRenderPassBeginInfo begin{
      VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, *render_pass_, *framebuffer_, area, 1, &farthest};
  const VkCommandBuffer commands = recorder.commands;
  device_.vk.CmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
  begin_drawing(device_, commands, *depth_pipeline_, extent_);
  device_.vk.CmdSetScissor(commands, 0, 1, &area);
  list.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
  bind_streams(device_, commands, {*pool_.positions});
  bind_pool_indices(device_, commands, pool_);
  list.draw(commands, class_opaque);
  device_.vk.CmdEndRenderPass(commands);
}

void OccluderPass::reduce(gpu::Recorder& recorder) {
  const VkDescriptorSet set = *reduce_set_;
  device_.vk.CmdBindDescriptorSets(recorder.commands, VK_PIPELINE_BIND_POINT_COMPUTE, *reduce_layout_, 0, 1, &set, 0,
                                   nullptr);
  recorder.use(*depth_, gpu::compute_read, reading_layout).use(pyramid, gpu::compute_write);
  const uvec4 pass(extent_.width, extent_.height, rows_.first, rows_.end());
  device_.vk.CmdPushConstants(recorder.commands, *reduce_layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof pass, &pass);
  const uvec2 tiles = pyramid_tiles({extent_.width, rows_.end()}) - uvec2(0, rows_.first / pyramid_tile_pixels);
  recorder.dispatch(*reduce_pipeline_, {tiles, target_.view_count});
}

void OccluderPass::draw_overlay(VkCommandBuffer commands) const {
  begin_drawing(device_, commands, *overlay_pipeline_, {divide_up(extent_.width, 3), divide_up(extent_.height, 3)});
  device_.vk.CmdDraw(commands, 3, 1, 0, 0);
}

}  // namespace sightline::render
