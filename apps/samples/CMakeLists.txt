find_package(libjpeg-turbo REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

add_library(sightline_samples STATIC
            gltf_builder.cpp image.cpp light_field.cpp mesh.cpp part.cpp pattern.cpp procedural.cpp samples.cpp walk.cpp
            station/atrium.cpp station/furniture.cpp station/kit.cpp station/landscape.cpp station/layout.cpp
            station/palette.cpp station/picture_patterns.cpp station/plants.cpp station/room.cpp station/rooms.cpp
            station/station.cpp station/surface_patterns.cpp)
target_include_directories(sightline_samples PUBLIC ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(sightline_samples PUBLIC glm::glm-header-only
                      PRIVATE libjpeg-turbo::turbojpeg nlohmann_json::nlohmann_json PNG::PNG)
