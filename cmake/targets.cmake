# Everything that must exist before a linter can parse the sources.
add_custom_target(sightline_generated)

# sightline_library(NAME SOURCES...) makes a library under src/. Whoever links it gets the public headers alone.
function(sightline_library name)
  add_library(sightline_${name} STATIC ${ARGN})
  add_library(sightline::${name} ALIAS sightline_${name})
  target_compile_features(sightline_${name} PUBLIC cxx_std_20)
  target_include_directories(sightline_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(sightline_${name} PRIVATE sightline_private)
endfunction()

# The private headers, for the libraries themselves and for their tests.
find_package(glm REQUIRED)
find_package(flatbuffers REQUIRED)
add_library(sightline_private INTERFACE)
target_include_directories(sightline_private INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(sightline_private SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(sightline_private INTERFACE glm::glm-header-only flatbuffers::flatbuffers)

# sightline_find(NAME HEADER [LIBRARY]) makes the target found::NAME for a dependency that has no usable CMake package.
function(sightline_find name header)
  add_library(found::${name} INTERFACE IMPORTED GLOBAL)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  target_include_directories(found::${name} INTERFACE ${${name}_INCLUDE_DIR})
  if(ARGN)
    find_library(${name}_LIBRARY ${ARGN} REQUIRED)
    target_link_libraries(found::${name} INTERFACE ${${name}_LIBRARY})
  endif()
endfunction()
