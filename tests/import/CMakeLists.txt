find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

sightline_test(import bad_input_test.cpp cache_test.cpp geometry_test.cpp marks_test.cpp materials_test.cpp
               settings_test.cpp test_level.cpp)
target_compile_definitions(import_tests PRIVATE SETTINGS_MANUAL="${PROJECT_SOURCE_DIR}/docs/settings.md")
target_link_libraries(import_tests PRIVATE sightline_bake meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
