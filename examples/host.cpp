// A whole host in one file: it owns its device and its render pass, and draws a pack through the public API.
//
//   example_host level.sight frame.ppm
//
// The Vulkan objects here stand for those that a game already has. What concerns Sightline is numbered.

#include <fstream>
#include <iostream>
#include <sightline/renderer.hpp>

#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#include <vulkan/vulkan.hpp>

namespace {

constexpr vk::Extent2D extent{960, 540};
constexpr vk::Format color_format = vk::Format::eR8G8B8A8Srgb;
constexpr vk::Format depth_format = vk::Format::eD32Sfloat;

/// A device whose first queue family can draw, made with what Sightline asks for.
struct Gpu {
  Gpu() {
    const vk::ApplicationInfo application("example", 1, nullptr, 0, VK_API_VERSION_1_1);
    instance = vk::createInstanceUnique({{}, &application});
    physical = instance->enumeratePhysicalDevices().at(0);

    // 1. Ask what to enable before making the device.
    sightline::DeviceNeeds needs = sightline::device_needs(handles()).value();
    features = needs.features;
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue({}, 0, 1, &priority);
    device = physical.createDeviceUnique({{}, queue, {}, needs.extensions, nullptr, needs.feature_chain()});
  }

  sightline::PhysicalDevice handles() const { return {vkGetInstanceProcAddr, *instance, physical}; }

  vk::UniqueDeviceMemory allocate(const vk::MemoryRequirements& need, vk::MemoryPropertyFlags flags) const {
    const auto types = physical.getMemoryProperties().memoryTypes;
    uint32_t type = 0;
    while ((need.memoryTypeBits >> type & 1) == 0 || (types.at(type).propertyFlags & flags) != flags) ++type;
    return device->allocateMemoryUnique({need.size, type});
  }

  vk::UniqueInstance instance;
  vk::PhysicalDevice physical;
  vk::UniqueDevice device;
  sightline::DeviceFeatures features;
};

struct Attachment {
  Attachment(const Gpu& gpu, vk::Format format, vk::ImageUsageFlags usage, vk::ImageAspectFlags aspect)
      : image(gpu.device->createImageUnique(
            {{}, vk::ImageType::e2D, format, vk::Extent3D(extent, 1), 1, 1, vk::SampleCountFlagBits::e1, {}, usage})),
        memory(gpu.allocate(gpu.device->getImageMemoryRequirements(*image), vk::MemoryPropertyFlagBits::eDeviceLocal)) {
    gpu.device->bindImageMemory(*image, *memory, 0);
    view = gpu.device->createImageViewUnique({{}, *image, vk::ImageViewType::e2D, format, {}, {aspect, 0, 1, 0, 1}});
  }

  vk::UniqueImage image;
  vk::UniqueDeviceMemory memory;
  vk::UniqueImageView view;
};

vk::UniqueRenderPass make_render_pass(vk::Device device) {
  using Layout = vk::ImageLayout;
  const auto cleared = vk::AttachmentDescription()
                           .setLoadOp(vk::AttachmentLoadOp::eClear)
                           .setStencilLoadOp(vk::AttachmentLoadOp::eDontCare);
  const std::array attachments{
      vk::AttachmentDescription(cleared).setFormat(color_format).setFinalLayout(Layout::eTransferSrcOptimal),
      vk::AttachmentDescription(cleared)
          .setFormat(depth_format)
          .setFinalLayout(Layout::eDepthStencilAttachmentOptimal)};
  const vk::AttachmentReference color(0, Layout::eColorAttachmentOptimal);
  const vk::AttachmentReference depth(1, Layout::eDepthStencilAttachmentOptimal);
  const auto subpass = vk::SubpassDescription().setColorAttachments(color).setPDepthStencilAttachment(&depth);
  const vk::SubpassDependency before_copy(0, VK_SUBPASS_EXTERNAL, vk::PipelineStageFlagBits::eColorAttachmentOutput,
                                          vk::PipelineStageFlagBits::eTransfer,
                                          vk::AccessFlagBits::eColorAttachmentWrite, vk::AccessFlagBits::eTransferRead);
  return device.createRenderPassUnique({{}, attachments, subpass, before_copy});
}

/// A render pass whose picture is copied to where the CPU can read it, in place of a swapchain.
struct Screen {
  explicit Screen(const Gpu& gpu)
      : color(gpu, color_format, vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eTransferSrc,
              vk::ImageAspectFlagBits::eColor),
        depth(gpu, depth_format, vk::ImageUsageFlagBits::eDepthStencilAttachment, vk::ImageAspectFlagBits::eDepth),
        pass(make_render_pass(*gpu.device)),
        copy(gpu.device->createBufferUnique(
            {{}, vk::DeviceSize{4} * extent.width * extent.height, vk::BufferUsageFlagBits::eTransferDst})),
        copy_memory(
            gpu.allocate(gpu.device->getBufferMemoryRequirements(*copy),
                         vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent)) {
    const std::array views{*color.view, *depth.view};
    framebuffer = gpu.device->createFramebufferUnique({{}, *pass, views, extent.width, extent.height, 1});
    gpu.device->bindBufferMemory(*copy, *copy_memory, 0);
    pixels = static_cast<const char*>(gpu.device->mapMemory(*copy_memory, 0, VK_WHOLE_SIZE));
  }

  void begin(vk::CommandBuffer commands) const {
    // Depth is reversed, so it is cleared to 0.
    const std::array<vk::ClearValue, 2> clears{vk::ClearColorValue(0.25F, 0.4F, 0.65F, 1.F),
                                               vk::ClearDepthStencilValue(0)};
    commands.beginRenderPass({*pass, *framebuffer, {{}, extent}, clears}, vk::SubpassContents::eInline);
  }

  void end(vk::CommandBuffer commands) const {
    commands.endRenderPass();
    commands.copyImageToBuffer(
        *color.image, vk::ImageLayout::eTransferSrcOptimal, *copy,
        vk::BufferImageCopy(0, 0, 0, {vk::ImageAspectFlagBits::eColor, 0, 0, 1}, {}, vk::Extent3D(extent, 1)));
    commands.pipelineBarrier(vk::PipelineStageFlagBits::eTransfer, vk::PipelineStageFlagBits::eHost, {},
                             vk::MemoryBarrier(vk::AccessFlagBits::eTransferWrite, vk::AccessFlagBits::eHostRead), {},
                             {});
  }

  void save(const char* path) const {
    std::ofstream file;
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file.open(path, std::ios::binary);
    file << "P6 " << extent.width << ' ' << extent.height << " 255\n";
    for (size_t i = 0; i < size_t{extent.width} * extent.height; ++i) file.write(pixels + 4 * i, 3);
  }

  Attachment color, depth;
  vk::UniqueRenderPass pass;
  vk::UniqueFramebuffer framebuffer;
  vk::UniqueBuffer copy;
  vk::UniqueDeviceMemory copy_memory;
  const char* pixels = nullptr;
};

void check_events(sightline::World& world) {
  while (const auto event = world.poll_event()) {
    if (event->error) throw sightline::Error(*event->error);
  }
}

void draw_level(const char* pack_path, const char* picture_path) {
  const Gpu gpu;
  const Screen screen(gpu);
  const vk::UniqueCommandPool pool = gpu.device->createCommandPoolUnique({});
  const vk::CommandBuffer commands = gpu.device->allocateCommandBuffers({*pool, {}, 1}).front();
  const vk::Queue queue = gpu.device->getQueue(0, 0);

  // 2. Open the pack. A game gives WorldDef::run_task its job system, and shows a loading screen meanwhile.
  sightline::World world;
  const sightline::Pack pack = world.open({sightline::file_source(pack_path).value()}).value();
  while (!world.settled()) {
    world.update({}).value();
    check_events(world);
  }
  const sightline::PackInfo::Camera camera = world.info(pack).value().camera.value_or(
      sightline::PackInfo::Camera{sightline::look_at({-2, 1.7, 2}, {0, 1, -5}), 1});
  const sightline::View view{camera.world_from_view,
                             sightline::perspective(camera.vertical_fov_radians, float(extent.width) / extent.height)};

  // 3. Make the renderer for the pass that it will draw in.
  sightline::Renderer renderer =
      sightline::Renderer::create(world, {.physical_device = gpu.handles(),
                                          .device = *gpu.device,
                                          .features = gpu.features,
                                          .target = {.render_pass = *screen.pass, .samples = VK_SAMPLE_COUNT_1_BIT}})
          .value();

  sightline::FrameStats stats;
  for (uint64_t frame = 1; !renderer.settled(); ++frame) {
    // 4. Each frame: update, prepare outside the pass, and draw inside it.
    world.update({&view.world_from_view.origin, 1}).value();
    check_events(world);
    gpu.device->resetCommandPool(*pool);
    commands.begin(vk::CommandBufferBeginInfo());
    renderer
        .prepare({.commands = commands, .number = frame, .completed = frame - 1, .views = {&view, 1}, .extent = extent})
        .value();
    screen.begin(commands);
    renderer.draw(commands, sightline::MaterialClass::opaque);
    renderer.draw(commands, sightline::MaterialClass::cutout);
    // A game's own opaque draws and its sky would go here.
    renderer.draw(commands, sightline::MaterialClass::blended);
    screen.end(commands);
    commands.end();

    // A game would not wait here, and would give the number of the last frame whose fence has signalled.
    queue.submit(vk::SubmitInfo().setCommandBuffers(commands));
    queue.waitIdle();
    stats = renderer.stats(frame);
  }
  screen.save(picture_path);
  std::cout << stats.draw_calls << " draws, " << stats.triangles << " triangles\n";
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: example_host LEVEL.sight FRAME.ppm");
  draw_level(argv[1], argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
