// A mesh while it is being simplified. Faces join at welded points and carry their attributes with them, so hard
// edges and UV seams hinder nothing, and no face ever mixes the UVs of two charts.
#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "bake/geometry/vectors.hpp"

namespace sightline::bake::lod {

/// The difference in tone that is a full contrast.
inline constexpr float full_tone_step = 0.25F;

/// How a triangle of the full-detail mesh looks.
struct Look {
  vec3 tone{1};       ///< The square root of its mean colour, in which differences are about as the eye sees them.
  uint64_t kind = 0;  ///< Looks of different kinds are unlike whatever their tones.
  /// Neighbours of one colour, or with one texture running across them, form a region.
  uint32_t region = 0;
  float region_width = 0;
  float detail = 0;  ///< From 0 for a plain colour to 1 for a texture that is seen to slide.
  bool two_sided = false;
};

/// A crack along a shared border is at most the tolerance over this: less than a multisampled pixel resolves.
inline constexpr float seam_strictness = 16;
/// The corners of a face along which two kit parts touch.
inline constexpr float outline_strictness = 3;
/// A card that lost its corners would lose its area too.
inline constexpr float card_strictness = 4;

struct SurfacePoint {
  vec3 position{0};
  float strictness = 1;     ///< How many times a deviation counts here, where it would open a gap.
  uint8_t planes = 0;       ///< The sides of Surface::bounds that it stays on: bit 2 * axis for min, the next for max.
  bool on_outline = false;  ///< Another mesh may go on here.
  bool locked = false;
};

struct Face {
  uvec3 points{0};
  uvec3 vertices{0};  ///< The attributes of its corners.
  uint32_t look = 0;
  float facet_width = 0;  ///< Of the flat area that it is part of.
  float drift = 0;        ///< How far its texture and colours have slid, or it has been moved.
  uint32_t first_witness = no_index;
  bool mixed = false;      ///< It stands for more than its own look and attributes.
  bool displaced = false;  ///< It belongs to a loose part that has been moved and grown to stand for several.

  bool removed() const { return points.x == no_index; }
  bool has(uint32_t point) const { return points.x == point || points.y == point || points.z == point; }
  int corner_at(uint32_t point) const { return points.x == point ? 0 : (points.y == point ? 1 : 2); }
};

/// A point of the finer surface, which must keep a face that is like it within the tolerance.
struct Witness {
  vec3 position{0};
  vec3 normal{0};
  uint32_t look = 0;
  float facet_width = 0;
  float strictness = 1;
  float error = 0;           ///< From the face that lists it.
  uint32_t next = no_index;  ///< In that face's list.
};

/// A face's geometry, ready for measuring.
struct Shape {
  Shape() = default;
  Shape(const std::array<vec3, 3>& positions, uint32_t face_id, uint32_t look_id)
      : corners(positions), face(face_id), look(look_id) {
    const vec3 across = cross(corners[1] - corners[0], corners[2] - corners[0]);
    area = length(across) / 2;
    normal = area > 0 ? across / (2 * area) : vec3(0);
  }

  vec3 at(const vec3& weights) const {
    return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
  }
  vec3 center() const { return at(vec3(1.F / 3)); }
  Box bounds() const { return bounds_of(corners); }
  /// Twice the area over the perimeter: the width of a strip, or the radius of a disc.
  float width() const;
  /// May be infinity where it is over `limit`.
  float distance_to(const vec3& point, float limit) const;
  /// The weights of the corners that give the nearest point in its plane. It must have an area.
  vec3 weights_at(const vec3& point) const;

  std::array<vec3, 3> corners{};
  vec3 normal{0};
  float area = 0;
  uint32_t face = no_index;
  uint32_t look = 0;
};

struct Surface {
  std::vector<SurfacePoint> points;
  std::vector<Face> faces;
  std::vector<Witness> witnesses;
  std::span<const Look> looks;
  std::span<const vec2> uvs;     ///< By vertex. Needed only if a look has detail.
  std::span<const vec4> colors;  ///< By vertex. Empty if it has none.
  Box bounds;                    ///< Of the whole mesh at full detail.

  Shape shape(uint32_t id) const {
    const Face& face = faces[id];
    return {{points[face.points.x].position, points[face.points.y].position, points[face.points.z].position},
            id,
            face.look};
  }
  /// Whether the point is on the free border of a two-sided sheet, such as a leaf.
  bool on_card_edge(const Face& face, uint32_t point) const {
    return looks[face.look].two_sided && points[point].strictness > 1 && !points[point].on_outline;
  }
  /// `position`, moved onto the given sides of the bounds.
  vec3 onto_planes(vec3 position, uint8_t planes) const;
};

/// Removes the faces that welding has left with fewer than three points.
void drop_degenerate_faces(Surface& surface);

/// How unlike two looks are, from 0 to 1.
float contrast(const Look& a, const Look& b);

struct Match {
  float error = std::numeric_limits<float>::infinity();
  uint32_t face = no_index;
};

/// Improves `best` with the shape that stands in best for the witness, and stops at an error of `enough`.
/// The error is a distance, but an unlike shape counts as no nearer than the witness's feature is wide: so thin trim
/// may vanish early, and a window may not.
Match match(const Witness& witness, std::span<const Shape> shapes, std::span<const Look> looks, float enough,
            Match best = {});

/// Adds a witness to a face's list. A full list drops the witness that is closest to the face.
void attach(Surface& surface, uint32_t witness, const Match& where);

}  // namespace sightline::bake::lod
