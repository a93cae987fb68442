#include "samples/part.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <map>

namespace sightline::samples {
namespace {

float any_length_m() { return static_cast<float>(*rc::gen::inRange(10, 400)) / 100; }

/// Negative for a mesh that is inside out.
float volume(const Mesh& mesh) {
  float sum = 0;
  for (auto corner = mesh.indices.begin(); corner != mesh.indices.end(); corner += 3) {
    sum += dot(mesh.positions[corner[0]], cross(mesh.positions[corner[1]], mesh.positions[corner[2]])) / 6;
  }
  return sum;
}

/// Whether every edge is also run through in the other direction, so that there is no hole and no T-junction.
bool is_closed(const Mesh& mesh) {
  const auto welded = [&](std::size_t corner) {
    const vec3 position = mesh.positions[mesh.indices[corner]];
    return std::ranges::find_if(mesh.positions, [&](vec3 other) { return distance(position, other) < 1e-5f; });
  };
  std::map<std::pair<const vec3*, const vec3*>, int> balance;
  for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    const vec3 *from = &*welded(corner), *to = &*welded(corner % 3 == 2 ? corner - 2 : corner + 1);
    balance[std::minmax(from, to)] += from < to ? 1 : -1;
  }
  return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

TEST(Shapes, AreClosedAndFaceOutwards) {
  const Mesh mirrored = transformed(box({0, 0, 0}, {1, 2, 3}), Spot{{1, 2, 3}, 30, true}.matrix());
  for (const auto& [mesh, expected] :
       {std::pair{box(), 1.0f}, {mirrored, 6}, {sphere(1), 4 * pi / 3}, {cylinder(1, 2), 2 * pi}}) {
    EXPECT_TRUE(is_closed(mesh));
    EXPECT_NEAR(volume(mesh), expected, 0.02f * expected);
  }
}

RC_GTEST_PROP(Part, BlocksAreClosed, ()) {
  const vec3 size{any_length_m(), any_length_m(), any_length_m()};
  Part part;
  constexpr float bevel = 0.01f;
  part.block({0, 0, 0}, size, {.repeat_m = {1, 1}}, bevel);
  // Each edge loses a wedge; the wedges overlap at the corners.
  const float expected = size.x * size.y * size.z - 2 * bevel * bevel * (size.x + size.y + size.z - 8 * bevel / 3);
  RC_ASSERT(is_closed(part.layers[0].mesh));
  RC_ASSERT(std::abs(volume(part.layers[0].mesh) - expected) < 1e-4f * expected);
}

RC_GTEST_PROP(Part, LoftsHaveNoCracks, ()) {
  const auto any_ring = [](float y) { return Ring{level(octagon({}, {any_length_m(), any_length_m()}, 0.05f), y)}; };
  Part part{.max_edge_m = 1.5f};
  part.loft({{level(octagon({}, {}), 0)}, any_ring(0), any_ring(any_length_m()), {level(octagon({}, {}), 5)}});
  RC_ASSERT(is_closed(part.layers[0].mesh));
  RC_ASSERT(volume(part.layers[0].mesh) > 0);
}

RC_GTEST_PROP(Spot, ComposesLikeItsMatrix, (bool outer_mirrored, bool inner_mirrored)) {
  const Spot outer{{any_length_m(), 1, 2}, 90 * any_length_m(), outer_mirrored};
  const Spot inner{{3, 4, any_length_m()}, 90 * any_length_m(), inner_mirrored};
  const vec3 point{1, 2, 3};
  RC_ASSERT(distance(outer * inner * point, vec3(outer.matrix() * inner.matrix() * glm::vec4(point, 1))) < 1e-4f);
}

}  // namespace
}  // namespace sightline::samples
