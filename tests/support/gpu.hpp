// Drawing in tests. Any message from the validation layer fails the test.
#pragma once

#include "host/offscreen.hpp"

namespace sightline::test {

/// A device with validation on.
host::GpuDef validated(Profile profile = Profile::native);

/// 160 x 96 pixels.
inline constexpr VkExtent2D small_picture{160, 96};

/// A perspective view of 60 degrees.
View view_of(const Point& eye, const Point& target, VkExtent2D extent = small_picture);

/// The pixels in which some channel differs by more than `tolerance`.
size_t count_differences(const host::Picture& a, const host::Picture& b, int tolerance = 0);
/// The pixels that Shading::ids fills wholly with this piece.
size_t count_pixels_of(const host::Picture& ids, uint32_t piece);
/// Red, green and blue at a fraction of the width and the height.
std::array<int, 3> color_at(const host::Picture& picture, double x = 0.5, double y = 0.5);

}  // namespace sightline::test
