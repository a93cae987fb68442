cmake_minimum_required(VERSION 3.25)
project(sightline VERSION 0.1.0 LANGUAGES CXX)

option(SIGHTLINE_VULKAN "Build sightline::vulkan, the renderer" ON)
option(SIGHTLINE_BAKE "Build sightline::bake, the baker" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(SIGHTLINE_APPS "Build the sightline program, the examples and the benchmarks"
                       ${PROJECT_IS_TOP_LEVEL} "SIGHTLINE_VULKAN;SIGHTLINE_BAKE" OFF)
cmake_dependent_option(SIGHTLINE_TESTS "Build the tests" ON "SIGHTLINE_APPS" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT MSVC)
  # Definition structs are filled with designated initialisers that leave the other members at their defaults.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
endif()

include(cmake/targets.cmake)

add_subdirectory(src/base)
add_subdirectory(src/pack)
if(SIGHTLINE_BAKE)
  add_subdirectory(src/bake)
endif()
if(SIGHTLINE_APPS)
  add_subdirectory(apps)
endif()
if(SIGHTLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
