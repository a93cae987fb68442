find_package(PNG REQUIRED)
find_package(TBB REQUIRED)

sightline_test(textures codecs_test.cpp mips_test.cpp writing_test.cpp)
target_link_libraries(textures_tests PRIVATE sightline_bake PNG::PNG TBB::tbb found::turbojpeg found::webp)
