find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

target_sources(sightline_bake PRIVATE
  accessor.cpp draco.cpp files.cpp findings.cpp gltf.cpp hierarchy.cpp images.cpp import.cpp json.cpp
  level_toml.cpp mark_names.cpp marks.cpp materials.cpp meshes.cpp primitive.cpp specular_glossiness.cpp surface.cpp)
target_link_libraries(sightline_bake PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
                                             tomlplusplus::tomlplusplus)
