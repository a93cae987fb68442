// Plain geometric types. The conventions are glTF's: metres, right-handed, +Y up, matrices stored by columns.
#pragma once

#include <array>

namespace sightline {

using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;
using Mat4 = std::array<float, 16>;

/// A place in the world. Doubles keep it exact far from the origin.
using Point = std::array<double, 3>;

/// An affine map: the images of the three axes and of the origin.
struct Transform {
  Vec3 x_axis{1, 0, 0};
  Vec3 y_axis{0, 1, 0};
  Vec3 z_axis{0, 0, 1};
  Point origin{};
};

/// An axis-aligned box in the world.
struct Bounds {
  Point min{};
  Point max{};
};

/// The only property that splits a draw. The classes are listed in the order in which they are drawn.
enum class MaterialClass { opaque, cutout, blended };
inline constexpr std::array material_classes{MaterialClass::opaque, MaterialClass::cutout, MaterialClass::blended};

}  // namespace sightline
