find_package(TBB REQUIRED)

sightline_library(bake atomic_file.cpp cache.cpp context.cpp recipe.cpp scene_tables.cpp settings.cpp)
target_link_libraries(sightline_bake PRIVATE sightline_base sightline_pack TBB::tbb)

# A hash of what the baker is made from, which keeps its cache entries apart from those of any other build.
set(toolchain "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_CXX_FLAGS}")
foreach(library IN ITEMS embree meshoptimizer zstd)
  find_package(${library} REQUIRED)
  string(APPEND toolchain " ${${library}_VERSION}")
endforeach()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ../bake/*pp ../base/*pp ../base/*.h ../pack/*pp ../pack/*.h ../pack/*.fbs)
set(identity ${PROJECT_BINARY_DIR}/generated/bake/identity.hpp)
add_custom_command(
  OUTPUT ${identity}
  COMMAND ${CMAKE_COMMAND} "-DTOOLCHAIN=${toolchain}" "-DSOURCES=${sources}" -DOUTPUT=${identity}
          -P ${PROJECT_SOURCE_DIR}/cmake/bake_identity.cmake
  DEPENDS ${sources} ${PROJECT_SOURCE_DIR}/cmake/bake_identity.cmake
  VERBATIM)
add_custom_target(sightline_bake_identity DEPENDS ${identity})
add_dependencies(sightline_bake sightline_bake_identity)
add_dependencies(sightline_generated sightline_bake_identity)

# Each stage adds its own sources and libraries.
add_subdirectory(import)
add_subdirectory(textures)
add_subdirectory(geometry)
add_subdirectory(eye_space)
add_subdirectory(visibility)
