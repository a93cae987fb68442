find_package(TBB REQUIRED)

sightline_test(eye_space eye_space_test.cpp)
target_link_libraries(eye_space_tests PRIVATE sightline_bake TBB::tbb)
