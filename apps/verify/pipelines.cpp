#include "verify/pipelines.hpp"

#include "sightline/inspect.hpp"
#include "verify/records.h"

namespace sightline::verify {
namespace {

using Code = std::span<const uint32_t>;
using Vertex = MeshSurface::Vertex;

constexpr uint32_t color_vert[] =
#include "shaders/verify_color_vert.inc"
    ;
constexpr uint32_t color_frag[] =
#include "shaders/verify_color_frag.inc"
    ;
constexpr uint32_t cutout_vert[] =
#include "shaders/verify_cutout_vert.inc"
    ;
constexpr uint32_t cutout_frag[] =
#include "shaders/verify_cutout_frag.inc"
    ;
constexpr uint32_t count_comp[] =
#include "shaders/verify_count.inc"
    ;
constexpr uint32_t farthest_comp[] =
#include "shaders/verify_farthest.inc"
    ;

constexpr VkVertexInputBindingDescription vertex_binding{0, sizeof(Vertex)};
constexpr std::array<VkVertexInputAttributeDescription, 3> vertex_attributes{{
    {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
    {1, 0, VK_FORMAT_R32_SFLOAT, offsetof(Vertex, alpha)},
    {2, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Vertex, uvs)},
}};
constexpr VkPipelineInputAssemblyStateCreateInfo triangle_list{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
constexpr VkPipelineMultisampleStateCreateInfo one_sample{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
constexpr VkPipelineColorBlendAttachmentState writes_red{.colorWriteMask = VK_COLOR_COMPONENT_R_BIT};

}  // namespace

Pipelines::Pipelines(const host::Gpu& gpu, uint32_t face_pixels) : gpu_(gpu) {
  make_render_pass();
  texture_set_layout = make_set_layout(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT);
  draw_layout = make_layout(texture_set_layout, {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(DrawConstants)});
  for (const MaterialClass material_class : material_classes) {
    for (const VkCullModeFlags cull : {VK_CULL_MODE_NONE, VK_CULL_MODE_FRONT_BIT, VK_CULL_MODE_BACK_BIT}) {
      drawing_[size_t(material_class)][cull] = make_drawing(material_class, cull, face_pixels);
    }
  }
  compute_set_layout = make_set_layout(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, compute_buffers, VK_SHADER_STAGE_COMPUTE_BIT);
  compute_layout = make_layout(compute_set_layout, {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(CountConstants)});
  count = make_compute(count_comp);
  farthest = make_compute(farthest_comp);
}

void Pipelines::make_render_pass() {
  const auto kept = [](VkFormat format) {
    return VkAttachmentDescription{.format = format,
                                   .samples = VK_SAMPLE_COUNT_1_BIT,
                                   .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                   .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                   .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                   .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
  };
  const std::array attachments{kept(color_format), kept(depth_format)};
  const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_GENERAL};
  const VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_GENERAL};
  const VkSubpassDescription subpass{
      .colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &depth};
  render_pass = gpu_.create(
      cleanup_, vkCreateRenderPass, vkDestroyRenderPass,
      {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, attachments.size(), attachments.data(), 1, &subpass});
}

VkDescriptorSetLayout Pipelines::make_set_layout(VkDescriptorType type, uint32_t bindings, VkShaderStageFlags stage) {
  std::vector<VkDescriptorSetLayoutBinding> list(bindings);
  for (uint32_t binding = 0; binding < bindings; ++binding) list[binding] = {binding, type, 1, stage};
  return gpu_.create(cleanup_, vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                     {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, bindings, list.data()});
}

VkPipelineLayout Pipelines::make_layout(VkDescriptorSetLayout set, VkPushConstantRange constants) {
  return gpu_.create(cleanup_, vkCreatePipelineLayout, vkDestroyPipelineLayout,
                     {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set, 1, &constants});
}

VkPipelineShaderStageCreateInfo Pipelines::make_stage(VkShaderStageFlagBits stage, Code code) {
  const VkShaderModule module =
      gpu_.create(cleanup_, vkCreateShaderModule, vkDestroyShaderModule,
                  {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(), code.data()});
  return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, stage, module, "main"};
}

VkPipeline Pipelines::make_drawing(MaterialClass material_class, VkCullModeFlags cull, uint32_t face_pixels) {
  const bool is_cutout = material_class == MaterialClass::cutout;
  const bool is_blended = material_class == MaterialClass::blended;
  const std::array stages{make_stage(VK_SHADER_STAGE_VERTEX_BIT, is_cutout ? Code(cutout_vert) : color_vert),
                          make_stage(VK_SHADER_STAGE_FRAGMENT_BIT, is_cutout ? Code(cutout_frag) : color_frag)};
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = 1,
      .pVertexBindingDescriptions = &vertex_binding,
      .vertexAttributeDescriptionCount = is_cutout ? uint32_t(vertex_attributes.size()) : 1,
      .pVertexAttributeDescriptions = vertex_attributes.data()};
  const VkViewport viewport{0, 0, float(face_pixels), float(face_pixels), 0, 1};
  const VkPipelineViewportStateCreateInfo view{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1};
  const VkDynamicState scissor = VK_DYNAMIC_STATE_SCISSOR;
  const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 1,
                                                 &scissor};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .cullMode = cull,
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineDepthStencilStateCreateInfo depth{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                    .depthTestEnable = VK_TRUE,
                                                    .depthWriteEnable = !is_blended,
                                                    .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
  const VkPipelineColorBlendStateCreateInfo blend{
      VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, nullptr, 0, is_blended, VK_LOGIC_OP_OR, 1, &writes_red};
  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .stageCount = stages.size(),
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &triangle_list,
                                          .pViewportState = &view,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &one_sample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = draw_layout,
                                          .renderPass = render_pass};
  VkPipeline pipeline = VK_NULL_HANDLE;
  host::check(vkCreateGraphicsPipelines(gpu_.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "make a pipeline");
  return own(pipeline);
}

VkPipeline Pipelines::make_compute(Code code) {
  const VkComputePipelineCreateInfo info{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, nullptr, 0,
                                         make_stage(VK_SHADER_STAGE_COMPUTE_BIT, code), compute_layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  host::check(vkCreateComputePipelines(gpu_.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "make a pipeline");
  return own(pipeline);
}

VkPipeline Pipelines::own(VkPipeline pipeline) {
  cleanup_.add([device = gpu_.device, pipeline] { vkDestroyPipeline(device, pipeline, nullptr); });
  return pipeline;
}

}  // namespace sightline::verify
