sightline_gpu_test(render
  changes_test.cpp culling_test.cpp detail_test.cpp lifetime_test.cpp occlusion_test.cpp studio.cpp submit_test.cpp
  surface_test.cpp)
