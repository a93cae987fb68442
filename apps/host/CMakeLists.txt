find_package(Threads REQUIRED)

# What a game would have of its own: a device, a render target and a pool of threads.
add_library(sightline_host STATIC gpu.cpp offscreen.cpp target.cpp task_pool.cpp)
target_include_directories(sightline_host PUBLIC ..)
target_link_libraries(sightline_host PUBLIC sightline::vulkan Vulkan::Vulkan Threads::Threads)
