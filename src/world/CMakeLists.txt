sightline_library(core
  candidates.cpp cell_tracker.cpp contents.cpp draw_order.cpp inspector.cpp instances.cpp loader.cpp materials.cpp
  meshes.cpp models.cpp nodes.cpp open_pack.cpp state.cpp table.cpp world.cpp)
target_link_libraries(sightline_core PRIVATE sightline_base sightline_pack)
