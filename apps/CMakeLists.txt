add_subdirectory(samples)
add_subdirectory(host)
add_subdirectory(cli)
