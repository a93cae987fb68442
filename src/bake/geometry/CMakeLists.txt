find_package(meshoptimizer REQUIRED)

target_sources(sightline_bake PRIVATE
  box_tree.cpp clumps.cpp clusters.cpp collapser.cpp coverage.cpp districts.cpp features.cpp hierarchy_builder.cpp
  lods.cpp loose_parts.cpp mesh_cutting.cpp mesh_use.cpp original.cpp pages.cpp painter.cpp pieces.cpp proxies.cpp
  sketch.cpp spatial_order.cpp surface.cpp swatches.cpp)
target_link_libraries(sightline_bake PRIVATE meshoptimizer::meshoptimizer)
