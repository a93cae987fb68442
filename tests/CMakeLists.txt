find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(SIGHTLINE_TEST_ASSETS ${PROJECT_SOURCE_DIR}/../shared/assets CACHE PATH
    "A folder of third-party glTF files. The tests that need it are skipped without it.")

add_library(test_support STATIC support/files.cpp support/scene_builder.cpp)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE TEST_ASSETS="${SIGHTLINE_TEST_ASSETS}")
target_link_libraries(test_support PUBLIC sightline_private sightline_base sightline_pack GTest::gmock_main rapidcheck)

# sightline_test(NAME SOURCES...) makes the program NAME_tests. Property tests get a fixed seed.
function(sightline_test name)
  add_executable(${name}_tests ${ARGN})
  target_link_libraries(${name}_tests PRIVATE test_support)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

add_subdirectory(base)
add_subdirectory(pack)
add_subdirectory(import)
add_subdirectory(textures)
add_subdirectory(geometry)
add_subdirectory(eye_space)
add_subdirectory(visibility)
add_subdirectory(samples)
