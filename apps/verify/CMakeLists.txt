find_package(glm REQUIRED)

# The judge of baked visibility. It must not link the baker: their agreement means something only while they are apart.
add_library(sightline_verify STATIC
            canvas.cpp cube_camera.cpp eyes.cpp face.cpp picture.cpp pipelines.cpp queue.cpp scenery.cpp verify.cpp)
target_link_libraries(sightline_verify PUBLIC sightline_host glm::glm-header-only)

sightline_shader(sightline_verify color.vert verify_color_vert)
sightline_shader(sightline_verify color.frag verify_color_frag)
sightline_shader(sightline_verify color.vert verify_cutout_vert -DCUTOUT)
sightline_shader(sightline_verify color.frag verify_cutout_frag -DCUTOUT)
sightline_shader(sightline_verify count.comp verify_count)
sightline_shader(sightline_verify farthest.comp verify_farthest)
