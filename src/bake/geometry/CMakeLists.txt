find_package(meshoptimizer REQUIRED)

target_sources(sightline_bake PRIVATE clusters.cpp districts.cpp hierarchy.cpp mesh_cutting.cpp pages.cpp pieces.cpp
                                      spatial_order.cpp)
target_link_libraries(sightline_bake PRIVATE meshoptimizer::meshoptimizer)
