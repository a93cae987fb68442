sightline_find(recast recastnavigation/Recast.h Recast)

target_sources(sightline_bake PRIVATE diagnosis.cpp evidence.cpp eye_space.cpp floors.cpp play_area.cpp reach.cpp
                                      survey.cpp tiling.cpp voxel_grid.cpp voxelise.cpp)
target_link_libraries(sightline_bake PRIVATE found::recast)
