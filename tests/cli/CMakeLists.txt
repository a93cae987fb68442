find_package(nlohmann_json REQUIRED)

sightline_gpu_test(cli commands_test.cpp failures_test.cpp inspect_verify_test.cpp program.cpp)
target_link_libraries(cli_tests PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE
  PROGRAM="$<TARGET_FILE:sightline>" EXAMPLE_HOST="$<TARGET_FILE:example_host>")
add_dependencies(cli_tests sightline example_host)
