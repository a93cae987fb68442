find_package(Vulkan REQUIRED COMPONENTS glslc)

# sightline_shader(TARGET SOURCE NAME [GLSLC_OPTIONS...]) compiles SOURCE for Vulkan 1.1. TARGET's sources get the
# SPIR-V as a braced list of words from #include "shaders/NAME.inc".
function(sightline_shader target source name)
  set(output ${PROJECT_BINARY_DIR}/generated/shaders/${name}.inc)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated/shaders)
  add_custom_command(
    OUTPUT ${output}
    COMMAND Vulkan::glslc --target-env=vulkan1.1 -O -Werror -mfmt=c -I ${PROJECT_SOURCE_DIR}/src ${ARGN}
            -MD -MF ${output}.d -o ${output} ${CMAKE_CURRENT_SOURCE_DIR}/${source}
    DEPENDS ${source}
    DEPFILE ${output}.d)
  add_custom_target(shader_${name} DEPENDS ${output})
  add_dependencies(${target} shader_${name})
  add_dependencies(sightline_generated shader_${name})
  target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
