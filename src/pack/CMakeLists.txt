find_package(meshoptimizer REQUIRED)
find_package(zstd REQUIRED)

set(schemas common.fbs geometry.fbs materials.fbs scene.fbs visibility.fbs index.fbs)
set(folder ${PROJECT_BINARY_DIR}/generated/pack)
list(TRANSFORM schemas REPLACE "(.*)\\.fbs" "${folder}/\\1_generated.h" OUTPUT_VARIABLE headers)
add_custom_command(
  OUTPUT ${headers}
  COMMAND flatbuffers::flatc --cpp --cpp-std c++17 --gen-object-api --gen-mutable -o ${folder} ${schemas}
  DEPENDS ${schemas}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_target(sightline_schemas DEPENDS ${headers})
add_dependencies(sightline_generated sightline_schemas)

sightline_library(pack geometry_page.cpp reader.cpp set_table.cpp source.cpp visibility_tile.cpp visibility_writer.cpp
                  writer.cpp)
add_dependencies(sightline_pack sightline_schemas)
target_link_libraries(sightline_pack PRIVATE sightline_base meshoptimizer::meshoptimizer zstd::libzstd)
