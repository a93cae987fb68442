find_package(PNG REQUIRED)
find_package(TBB REQUIRED)

sightline_test(visibility baked_level.cpp cache_test.cpp codec_test.cpp hiding_test.cpp sampling_test.cpp)
target_link_libraries(visibility_tests PRIVATE sightline_bake PNG::PNG TBB::tbb)
