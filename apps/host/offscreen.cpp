#include "host/offscreen.hpp"

#include <chrono>
#include <thread>

namespace sightline::host {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Vec3 sky{0.25F, 0.4F, 0.65F};
constexpr auto time_for_tasks = std::chrono::microseconds(200);

RendererDef completed_def(RendererDef def, const Gpu& gpu, const Target& target) {
  def.physical_device = gpu.physical_device;
  def.device = gpu.device;
  def.features = gpu.features;
  def.target = target.def();
  return def;
}

/// The eyes of one or two views.
struct Eyes {
  explicit Eyes(std::span<const View> views)
      : points{views.front().world_from_view.origin, views.back().world_from_view.origin}, count(views.size()) {}
  std::span<const Point> span() const { return std::span(points).first(count); }

  std::array<Point, 2> points;
  size_t count;
};

}  // namespace

void throw_on_failure(World& world) {
  while (const std::optional<Event> event = world.poll_event()) {
    if (event->error) throw Error(*event->error);
  }
}

void settle(World& world, std::span<const Point> eyes) {
  for (world.update(eyes).value(); !world.settled(); world.update(eyes).value()) {
    throw_on_failure(world);
    std::this_thread::sleep_for(time_for_tasks);
  }
  throw_on_failure(world);
}

Offscreen::Offscreen(const Gpu& gpu, World& world, const OffscreenDef& def)
    : gpu_(gpu),
      world_(world),
      def_(def),
      target_(gpu, def.extent, def.view_count),
      renderer_(Renderer::create(world, completed_def(def.renderer, gpu, target_)).value()) {
  for (Slot& slot : slots_) {
    slot.pool = gpu.create(cleanup_, vkCreateCommandPool, vkDestroyCommandPool,
                           {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, gpu.queue_family});
    const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, slot.pool,
                                           VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(vkAllocateCommandBuffers(gpu.device, &info, &slot.commands), "make a command buffer");
    slot.done = gpu.create(cleanup_, vkCreateFence, vkDestroyFence, {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
  }
}

Offscreen::~Offscreen() { vkQueueWaitIdle(gpu_.queue); }

double Offscreen::submit(std::span<const View> views) { return run_frame(views, true); }

const FrameStats& Offscreen::finish() {
  wait_for(submitted_);
  return renderer_.stats(completed_);
}

const FrameStats& Offscreen::draw_settled(std::span<const View> views) {
  settle(world_, Eyes(views).span());
  for (uint32_t dropped_before = 0;;) {
    run_frame(views, false);
    const uint32_t dropped = finish().dropped_clusters;
    throw_on_failure(world_);
    if (renderer_.settled()) break;
    if (dropped > 0 && dropped == dropped_before) {
      throw Error(ErrorCode::limit,
                  "the view has more clusters than this device can list; draw it with LOD and culling");
    }
    dropped_before = dropped;
    std::this_thread::sleep_for(time_for_tasks);
  }
  run_frame(views, true);
  return finish();
}

Picture Offscreen::picture(uint32_t view) {
  target_.record_copy(begin_commands());
  submit_commands();
  wait_for(submitted_);
  return target_.picture(view);
}

double Offscreen::run_frame(std::span<const View> views, bool draws) {
  const VkCommandBuffer commands = begin_commands();
  const Clock::time_point start = Clock::now();
  world_.update(Eyes(views).span()).value();
  renderer_.prepare({commands, submitted_ + 1, completed_, views, target_.extent()}).value();
  Clock::duration spent = Clock::now() - start;

  if (draws) {
    target_.begin_pass(commands, def_.renderer.shading == Shading::shaded ? sky : Vec3{});
    const Clock::time_point draw_start = Clock::now();
    renderer_.draw(commands);
    spent += Clock::now() - draw_start;
    if (def_.occluder_overlay) renderer_.draw_occluder_overlay(commands);
    vkCmdEndRenderPass(commands);
  }
  submit_commands();
  return std::chrono::duration<double>(spent).count();
}

VkCommandBuffer Offscreen::begin_commands() {
  if (submitted_ > 0) wait_for(submitted_ - 1);
  const Slot& slot = slots_[(submitted_ + 1) % slots_.size()];
  check(vkResetCommandPool(gpu_.device, slot.pool, 0), "reset a command pool");
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                       VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check(vkBeginCommandBuffer(slot.commands, &begin), "begin a command buffer");
  return slot.commands;
}

void Offscreen::submit_commands() {
  const Slot& slot = slots_[(submitted_ + 1) % slots_.size()];
  check(vkEndCommandBuffer(slot.commands), "end a command buffer");
  check(vkResetFences(gpu_.device, 1, &slot.done), "reset a fence");
  const VkSubmitInfo info{
      .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &slot.commands};
  check(vkQueueSubmit(gpu_.queue, 1, &info, slot.done), "submit a frame");
  ++submitted_;
}

void Offscreen::wait_for(uint64_t submission) {
  while (completed_ < submission) {
    check(vkWaitForFences(gpu_.device, 1, &slots_[++completed_ % slots_.size()].done, VK_TRUE, UINT64_MAX),
          "finish a frame");
  }
}

}  // namespace sightline::host
