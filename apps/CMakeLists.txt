add_subdirectory(samples)
add_subdirectory(host)
add_subdirectory(verify)
add_subdirectory(cli)
