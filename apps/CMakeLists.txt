add_subdirectory(samples)
