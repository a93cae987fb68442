# The host supplies the loader, so only the headers are needed.
sightline_library(gpu buffer.cpp descriptors.cpp device.cpp image.cpp needs.cpp pipeline.cpp recorder.cpp uploads.cpp)
target_link_libraries(sightline_gpu PUBLIC Vulkan::Headers PRIVATE sightline_base)
