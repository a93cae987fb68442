find_package(embree REQUIRED)

sightline_test(samples builder_test.cpp light_test.cpp part_test.cpp probe.cpp station_test.cpp)
target_link_libraries(samples_tests PRIVATE sightline_bake sightline_samples embree)
