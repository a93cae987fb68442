sightline_gpu_test(world models_test.cpp opening_test.cpp queries_test.cpp table_test.cpp)
