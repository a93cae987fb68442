find_package(TBB REQUIRED)

sightline_library(bake atomic_file.cpp cache.cpp context.cpp recipe.cpp scene_tables.cpp)
target_link_libraries(sightline_bake PRIVATE sightline_base sightline_pack TBB::tbb)

# Each stage adds its own sources and libraries.
add_subdirectory(import)
add_subdirectory(textures)
add_subdirectory(geometry)
add_subdirectory(eye_space)
add_subdirectory(visibility)
