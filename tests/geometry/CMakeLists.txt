find_package(TBB REQUIRED)

sightline_test(geometry coverage_test.cpp cutting_test.cpp lod_test.cpp pages_test.cpp)
target_link_libraries(geometry_tests PRIVATE sightline_bake TBB::tbb)
