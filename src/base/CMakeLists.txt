sightline_find(xxhash xxhash.h xxhash)

sightline_library(base error.cpp hash.cpp range_allocator.cpp)
target_link_libraries(sightline_base PRIVATE found::xxhash)
