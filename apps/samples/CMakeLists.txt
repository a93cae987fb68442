find_package(libjpeg-turbo REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

add_library(sightline_samples STATIC gltf_builder.cpp image.cpp mesh.cpp samples.cpp station/station.cpp)
target_include_directories(sightline_samples PUBLIC ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(sightline_samples PUBLIC glm::glm-header-only
                      PRIVATE libjpeg-turbo::turbojpeg nlohmann_json::nlohmann_json PNG::PNG)
