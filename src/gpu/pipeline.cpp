#include "gpu/pipeline.hpp"

namespace sightline::gpu {
namespace {

Owned<VkShaderModule> make_module(Device& device, Spirv code) {
  if (code.empty()) return {};
  return device.create(device.vk.CreateShaderModule, device.vk.DestroyShaderModule,
                       {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(), code.data()});
}

VkPipelineShaderStageCreateInfo stage_of(VkShaderStageFlagBits stage, const Owned<VkShaderModule>& module,
                                         const VkSpecializationInfo* constants = nullptr) {
  return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, stage, *module, "main", constants};
}

VkPipelineColorBlendAttachmentState blend_state(Blend blend) {
  const VkBlendFactor below = blend == Blend::over ? VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA : VK_BLEND_FACTOR_ONE;
  return {.blendEnable = blend != Blend::none,
          .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
          .dstColorBlendFactor = below,
          .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
          .dstAlphaBlendFactor = below,
          .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                            VK_COLOR_COMPONENT_A_BIT};
}

}  // namespace

Owned<VkPipelineLayout> make_pipeline_layout(Device& device, std::initializer_list<const SetLayout*> sets) {
  std::vector<VkDescriptorSetLayout> layouts;
  for (const SetLayout* set : sets) layouts.push_back(*set->handle);
  const VkPushConstantRange constants{VK_SHADER_STAGE_COMPUTE_BIT, 0, push_constant_bytes};
  return device.create(device.vk.CreatePipelineLayout, device.vk.DestroyPipelineLayout,
                       {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, uint32_t(layouts.size()),
                        layouts.data(), 1, &constants});
}

Owned<VkPipeline> make_compute_pipeline(Device& device, VkPipelineLayout layout, Spirv shader) {
  const Owned<VkShaderModule> module = make_module(device, shader);
  const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                         .stage = stage_of(VK_SHADER_STAGE_COMPUTE_BIT, module),
                                         .layout = layout};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(device.vk.CreateComputePipelines(device.handle, device.pipeline_cache, 1, &info, nullptr, &pipeline),
        "make a compute pipeline");
  return device.own(pipeline, device.vk.DestroyPipeline);
}

Owned<VkPipeline> make_graphics_pipeline(Device& device, const GraphicsDef& def) {
  std::vector<VkSpecializationMapEntry> entries;
  entries.reserve(def.constants.size());
  for (uint32_t id = 0; id < def.constants.size(); ++id) entries.push_back({id, id * 4, 4});
  const VkSpecializationInfo constants{uint32_t(entries.size()), entries.data(), def.constants.size_bytes(),
                                       def.constants.data()};
  const Owned<VkShaderModule> vertex = make_module(device, def.vertex_shader);
  const Owned<VkShaderModule> fragment = make_module(device, def.fragment_shader);
  const std::array stages{stage_of(VK_SHADER_STAGE_VERTEX_BIT, vertex, &constants),
                          stage_of(VK_SHADER_STAGE_FRAGMENT_BIT, fragment, &constants)};
  const uint32_t has_color = def.fragment_shader.empty() ? 0 : 1;

  const VkPipelineVertexInputStateCreateInfo input{.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                   .vertexBindingDescriptionCount = uint32_t(def.streams.size()),
                                                   .pVertexBindingDescriptions = def.streams.data(),
                                                   .vertexAttributeDescriptionCount = uint32_t(def.attributes.size()),
                                                   .pVertexAttributeDescriptions = def.attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
      .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
  const VkPipelineViewportStateCreateInfo viewport{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .cullMode = def.cull_back_faces ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
      .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo multisample{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = def.samples};
  const VkPipelineDepthStencilStateCreateInfo depth{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                    .depthTestEnable = def.test_depth,
                                                    .depthWriteEnable = def.write_depth,
                                                    .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
  const VkPipelineColorBlendAttachmentState attachment = blend_state(def.blend);
  const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                  .attachmentCount = has_color,
                                                  .pAttachments = &attachment};
  constexpr std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
  const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                 changing.size(), changing.data()};

  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .stageCount = 1 + has_color,
                                          .pStages = stages.data(),
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &viewport,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &multisample,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .pDynamicState = &dynamic,
                                          .layout = def.layout,
                                          .renderPass = def.render_pass,
                                          .subpass = def.subpass};
  VkPipeline pipeline = VK_NULL_HANDLE;
  check(device.vk.CreateGraphicsPipelines(device.handle, device.pipeline_cache, 1, &info, nullptr, &pipeline),
        "make a graphics pipeline");
  return device.own(pipeline, device.vk.DestroyPipeline);
}

}  // namespace sightline::gpu
