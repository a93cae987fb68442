sightline_test(base range_allocator_test.cpp)
