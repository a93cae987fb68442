find_package(embree 4 REQUIRED)

target_sources(
  sightline_bake
  PRIVATE cell_layout.cpp cutout_mask.cpp listing.cpp near_plane.cpp neighborhood.cpp overlooks.cpp regions.cpp sampler.cpp setup.cpp
          sightings.cpp surfaces.cpp target_space.cpp targets.cpp tile.cpp tile_cache.cpp tracer.cpp view_cell.cpp
          visibility.cpp voxel_sampler.cpp)
target_link_libraries(sightline_bake PRIVATE embree)
