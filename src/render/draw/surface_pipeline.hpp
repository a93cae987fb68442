// The pipelines that draw pieces, and the state that goes with them.
#pragma once

#include "render/draw/constants.h"
#include "render/layouts.hpp"
#include "render/scene/geometry_pool.hpp"
#include "sightline/renderer.hpp"

namespace sightline::render {

/// The parts of a pipeline that the host's pass decides.
gpu::GraphicsDef pipeline_for(const Layouts& layouts, const TargetDef& target, const DrawConstants& constants);

gpu::Owned<VkPipeline> make_surface_pipeline(const Layouts& layouts, const TargetDef& target,
                                             const DrawConstants& constants);
gpu::Owned<VkPipeline> make_depth_pipeline(const Layouts& layouts, VkRenderPass render_pass,
                                           VkSampleCountFlagBits samples);

/// Binds a pipeline, to draw into the top left `extent` of the target.
void begin_drawing(const gpu::Device& device, VkCommandBuffer commands, VkPipeline pipeline, VkExtent2D extent);
/// Binds the vertex streams in the order of the pipelines: positions, attributes and, on the merged path, tags.
void bind_streams(const gpu::Device& device, VkCommandBuffer commands, std::initializer_list<VkBuffer> buffers);
void bind_pool_indices(const gpu::Device& device, VkCommandBuffer commands, const GeometryPool& pool);

}  // namespace sightline::render
