sightline_library(vulkan
  camera.cpp detail_budget.cpp readback.cpp renderer.cpp
  cull/draw_list.cpp cull/viewpoint.cpp
  draw/surface_pipeline.cpp
  merged/merged_geometry.cpp
  occlusion/occluder_pass.cpp occlusion/occlusion_policy.cpp
  scene/geometry_pool.cpp scene/gpu_scene.cpp scene/texture_arrays.cpp)
target_link_libraries(sightline_vulkan PUBLIC sightline_core Vulkan::Headers PRIVATE sightline_gpu sightline_pack)

sightline_shader(sightline_vulkan cull/select.comp select)
sightline_shader(sightline_vulkan cull/count.comp count)
sightline_shader(sightline_vulkan cull/scatter.comp scatter)
sightline_shader(sightline_vulkan cull/clusters.comp clusters)
sightline_shader(sightline_vulkan merged/find.comp find)
sightline_shader(sightline_vulkan merged/expand.comp expand)
sightline_shader(sightline_vulkan occlusion/pyramid.comp pyramid)
sightline_shader(sightline_vulkan occlusion/pyramid.comp pyramid_multisampled -DMULTISAMPLED)
sightline_shader(sightline_vulkan occlusion/overlay.vert overlay_vertex)
sightline_shader(sightline_vulkan occlusion/overlay.frag overlay_fragment)
sightline_shader(sightline_vulkan draw/surface.vert surface_vertex)
sightline_shader(sightline_vulkan draw/surface.vert depth_vertex -DDEPTH_ONLY)
sightline_shader(sightline_vulkan draw/surface.frag surface_fragment)
