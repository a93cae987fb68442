find_package(PNG REQUIRED)
sightline_find(turbojpeg turbojpeg.h turbojpeg)
sightline_find(webp webp/decode.h webp)
sightline_find(stb stb/stb_image_resize.h)

target_sources(sightline_bake PRIVATE alpha.cpp codecs.cpp mips.cpp textures.cpp)
target_link_libraries(sightline_bake PRIVATE PNG::PNG found::turbojpeg found::webp found::stb)
