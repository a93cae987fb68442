find_package(CLI11 REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(sightline
  bake.cpp bench.cpp files.cpp inspect.cpp inspect_map.cpp inspect_summary.cpp level.cpp main.cpp output.cpp
  progress.cpp render.cpp sample.cpp stage.cpp verify.cpp)
target_compile_definitions(sightline PRIVATE SIGHTLINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sightline PRIVATE
  sightline::bake sightline_host sightline_samples sightline_verify
  CLI11::CLI11 found::stb glm::glm-header-only nlohmann_json::nlohmann_json)
