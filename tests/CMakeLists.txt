find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(SIGHTLINE_TEST_ASSETS ${PROJECT_SOURCE_DIR}/../shared/assets CACHE PATH
    "A folder of third-party glTF files. The tests that need it are skipped without it.")

add_library(test_support STATIC support/files.cpp support/scene_builder.cpp)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE TEST_ASSETS="${SIGHTLINE_TEST_ASSETS}")
target_link_libraries(test_support PUBLIC sightline_private sightline_base sightline_pack GTest::gmock_main rapidcheck)

add_library(test_levels STATIC support/gpu.cpp support/levels.cpp)
target_link_libraries(test_levels PUBLIC test_support sightline::bake sightline_host sightline_samples)

# Property tests get a fixed seed. GPU tests get the lavapipe and the layers of the build's own prefix, if it has
# them, so that every machine runs the same ones.
set(test_environment RC_PARAMS=seed=1 VK_LOADER_LAYERS_DISABLE=~implicit~
                     XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache)
find_file(lavapipe_driver lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES share/vulkan/icd.d)
find_path(layer_folder VkLayer_khronos_validation.json PATHS ${CMAKE_PREFIX_PATH} PATH_SUFFIXES share/vulkan/explicit_layer.d)
if(lavapipe_driver AND layer_folder)
  list(APPEND test_environment VK_DRIVER_FILES=${lavapipe_driver} VK_ADD_LAYER_PATH=${layer_folder})
endif()

# sightline_test(NAME SOURCES...) makes the program NAME_tests.
function(sightline_test name)
  add_executable(${name}_tests ${ARGN})
  target_link_libraries(${name}_tests PRIVATE test_support)
  set_property(TARGET ${name}_tests PROPERTY TEST_LAUNCHER ${CMAKE_COMMAND} -E env ${test_environment} --)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST)
endfunction()

# The same for tests that bake, open and draw whole levels.
function(sightline_gpu_test name)
  sightline_test(${name} ${ARGN})
  target_link_libraries(${name}_tests PRIVATE test_levels)
endfunction()

add_subdirectory(base)
add_subdirectory(pack)
add_subdirectory(import)
add_subdirectory(textures)
add_subdirectory(geometry)
add_subdirectory(eye_space)
add_subdirectory(visibility)
add_subdirectory(samples)
add_subdirectory(verify)
add_subdirectory(world)
add_subdirectory(render)
add_subdirectory(cli)
