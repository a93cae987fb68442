#include "render/draw/surface_pipeline.hpp"

namespace sightline::render {
namespace {

using shared::VertexAttributes;

constexpr uint32_t vertex_shader[] =
#include "shaders/surface_vertex.inc"
    ;
constexpr uint32_t depth_vertex_shader[] =
#include "shaders/depth_vertex.inc"
    ;
constexpr uint32_t fragment_shader[] =
#include "shaders/surface_fragment.inc"
    ;

constexpr std::array<VkVertexInputBindingDescription, 3> streams{{
    {0, sizeof(vec3), VK_VERTEX_INPUT_RATE_VERTEX},
    {1, sizeof(VertexAttributes), VK_VERTEX_INPUT_RATE_VERTEX},
    {2, sizeof(uint32_t), VK_VERTEX_INPUT_RATE_VERTEX},
}};

constexpr std::array<VkVertexInputAttributeDescription, 5> attributes_of(bool merged) {
  return {{
      {0, 0, VK_FORMAT_R32G32B32_SFLOAT, 0},
      {1, 1, VK_FORMAT_R32_UINT, offsetof(VertexAttributes, frame)},
      {2, 1, VK_FORMAT_R32G32_SFLOAT, offsetof(VertexAttributes, u)},
      {3, 1, VK_FORMAT_R32G32_UINT, offsetof(VertexAttributes, uv1)},
      // Vulkan wants a source for the tag even where the shader's constants leave it unread.
      {4, merged ? 2U : 1U, VK_FORMAT_R32_UINT, 0},
  }};
}

std::span<const uint32_t> words_of(const DrawConstants& constants) {
  return {&constants.drawn_class, sizeof constants / sizeof(uint32_t)};
}

}  // namespace

gpu::GraphicsDef pipeline_for(const Layouts& layouts, const TargetDef& target, const DrawConstants& constants) {
  return {.layout = *layouts.pipeline,
          .render_pass = target.render_pass,
          .subpass = target.subpass,
          .samples = target.samples,
          .constants = words_of(constants)};
}

gpu::Owned<VkPipeline> make_surface_pipeline(const Layouts& layouts, const TargetDef& target,
                                             const DrawConstants& constants) {
  const bool blended = constants.drawn_class == shared::class_blended;
  const auto attributes = attributes_of(constants.draws_merged);
  gpu::GraphicsDef def = pipeline_for(layouts, target, constants);
  def.vertex_shader = vertex_shader;
  def.fragment_shader = fragment_shader;
  def.streams = std::span(streams).first(constants.draws_merged ? 3 : 2);
  def.attributes = attributes;
  def.cull_back_faces = constants.drawn_class != shared::class_cutout;
  def.write_depth = !blended;
  if (blended) def.blend = gpu::Blend::over;
  if (Shading(constants.shading) == Shading::overdraw) def.blend = gpu::Blend::add;
  return make_graphics_pipeline(layouts.device, def);
}

gpu::Owned<VkPipeline> make_depth_pipeline(const Layouts& layouts, VkRenderPass render_pass,
                                           VkSampleCountFlagBits samples) {
  const DrawConstants constants;
  const auto attributes = attributes_of(false);
  gpu::GraphicsDef def = pipeline_for(layouts, {.render_pass = render_pass, .samples = samples}, constants);
  def.vertex_shader = depth_vertex_shader;
  def.streams = std::span(streams).first(1);
  def.attributes = std::span(attributes).first(1);
  return make_graphics_pipeline(layouts.device, def);
}

void begin_drawing(const gpu::Device& device, VkCommandBuffer commands, VkPipeline pipeline, VkExtent2D extent) {
  const VkViewport viewport{0, 0, float(extent.width), float(extent.height), 0, 1};
  const VkRect2D scissor{{}, extent};
  device.vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  device.vk.CmdSetViewport(commands, 0, 1, &viewport);
  device.vk.CmdSetScissor(commands, 0, 1, &scissor);
}

void bind_streams(const gpu::Device& device, VkCommandBuffer commands, std::initializer_list<VkBuffer> buffers) {
  constexpr std::array<VkDeviceSize, streams.size()> offsets{};
  device.vk.CmdBindVertexBuffers(commands, 0, buffers.size(), buffers.begin(), offsets.data());
}

void bind_pool_indices(const gpu::Device& device, VkCommandBuffer commands, const GeometryPool& pool) {
  device.vk.CmdBindIndexBuffer(commands, *pool.indices, 0, VK_INDEX_TYPE_UINT16);
}

}  // namespace sightline::render
