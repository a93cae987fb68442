#include "verify/face.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

namespace sightline::verify {
namespace {

/// Far nearer than any view's, so that it cuts into no wall.
constexpr double near_m = 1e-3;
/// Cover the rounding of vertices and depths on the GPU.
constexpr double slack_pixels = 0.5;
constexpr double slack_fraction = 1e-3;

dmat3 face_from_world(uint32_t face) {
  const std::array<dvec3, cube_faces> forward{{{0, 0, -1}, {1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};
  const std::array<dvec3, cube_faces> right{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}, {1, 0, 0}, {1, 0, 0}}};
  return transpose(dmat3(right[face], cross(forward[face], right[face]), forward[face]));
}

/// Turns +Z to the eye and keeps +X level. The small terms decide where that leaves a choice.
dmat3 billboard_axes(const dmat3& axes, const dvec3& to_eye, bool mirrored) {
  const dvec3 facing = normalize(to_eye + dvec3(0, 0, 1e-6));
  const dvec3 right = normalize(dvec3(facing.z + 1e-6, 0, -facing.x));
  return {right * length(axes[0]) * (mirrored ? -1.0 : 1.0), cross(facing, right) * length(axes[1]),
          facing * length(axes[2])};
}

}  // namespace

Face::Face(const Point& eye, uint32_t number, uint32_t face_pixels)
    : eye_(glm::make_vec3(eye.data())), face_from_world_(face_from_world(number)), face_pixels_(face_pixels) {}

std::optional<Footprint> Face::footprint(const Bounds& box) const {
  // A face only swaps and negates the axes, so two opposite corners still span the box.
  const dvec3 corner = face_from_world_ * (glm::make_vec3(box.min.data()) - eye_);
  const dvec3 opposite = face_from_world_ * (glm::make_vec3(box.max.data()) - eye_);
  const dvec3 low = min(corner, opposite);
  const dvec3 high = max(corner, opposite);
  if (!(high.z >= near_m)) return std::nullopt;

  const double nearest_m = std::max(low.z, near_m);
  const double half = face_pixels_ / 2.0;
  const dvec2 first = min(dvec2(low) / nearest_m, dvec2(low) / high.z) * half + half - slack_pixels;
  const dvec2 last = max(dvec2(high) / nearest_m, dvec2(high) / high.z) * half + half + slack_pixels;
  const bool overlaps = all(lessThan(first, dvec2(face_pixels_))) && all(greaterThan(last, dvec2(0)));
  if (!overlaps) return std::nullopt;
  const auto tile_of = [&](const dvec2& pixel) {
    return ivec2(clamp(pixel, 0.0, face_pixels_ - 1.0)) / int(tile_pixels);
  };
  return Footprint{{tile_of(first), tile_of(last) + 1}, float(near_m / nearest_m * (1 + slack_fraction))};
}

bool Face::hides(const Footprint& footprint, std::span<const float> farthest) const {
  const auto [first, end] = footprint.tiles;
  for (int y = first.y; y < end.y; ++y) {
    const std::span row = farthest.subspan(y * face_pixels_ / tile_pixels + first.x, end.x - first.x);
    if (std::ranges::any_of(row, [&](float depth) { return depth <= footprint.nearest_depth; })) return false;
  }
  return true;
}

Placed Face::place(const PackContents::Piece& piece) const {
  const Transform& stored = piece.world_from_mesh;
  const dvec3 origin = glm::make_vec3(stored.origin.data()) - eye_;
  dmat3 axes(glm::make_vec3(stored.x_axis.data()), glm::make_vec3(stored.y_axis.data()),
             glm::make_vec3(stored.z_axis.data()));
  const bool mirrored = determinant(axes) < 0;
  if (piece.billboard) axes = billboard_axes(axes, -origin, mirrored);

  const auto to_clip = [&](const dvec3& world, double clip_z) {
    const dvec3 in_face = face_from_world_ * world;
    return vec4(in_face.x, in_face.y, clip_z, in_face.z);
  };
  return {{to_clip(axes[0], 0), to_clip(axes[1], 0), to_clip(axes[2], 0), to_clip(origin, near_m)}, mirrored};
}

}  // namespace sightline::verify
