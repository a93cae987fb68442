find_package(CLI11 REQUIRED)
find_package(TBB REQUIRED)

add_executable(visibility_bench visibility.cpp visibility_judge.cpp)
target_link_libraries(visibility_bench PRIVATE sightline_private sightline_base sightline_pack sightline_bake CLI11::CLI11
                                               TBB::tbb)

add_executable(bench_changes changes.cpp)
target_link_libraries(bench_changes PRIVATE sightline_host)
