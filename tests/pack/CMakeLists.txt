sightline_test(pack file_test.cpp vertex_test.cpp)
