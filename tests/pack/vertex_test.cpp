#include "pack/vertex.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sightline::shared {
namespace {

vec3 any_direction() {
  // Small whole numbers often land on the octahedron's edges and corners, where the encoding folds.
  const auto coordinate = rc::gen::oneOf(rc::gen::inRange(-2, 3), rc::gen::inRange(-1000, 1001));
  const vec3 direction(*coordinate, *coordinate, *coordinate);
  RC_PRE(direction != vec3(0));
  return normalize(direction);
}

RC_GTEST_PROP(VertexFrame, KeepsNormalTangentAndHandedness, (bool left_handed)) {
  const vec3 normal = any_direction();
  const vec3 across = cross(normal, any_direction());
  RC_PRE(length(across) > 0.1F);
  const vec4 tangent(normalize(across), left_handed ? -1 : 1);

  const uint frame = encode_frame(normal, tangent);
  const vec3 decoded = decode_normal(frame);
  RC_ASSERT(distance(decoded, normal) < 0.003F);
  RC_ASSERT(distance(decode_tangent(frame, decoded), tangent) < 0.008F);
}

TEST(VertexFrame, AxisAlignedNormalsAreExact) {
  for (const vec3 axis : {vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)}) {
    EXPECT_EQ(decode_normal(encode_frame(axis, vec4(1))), axis);
    EXPECT_EQ(decode_normal(encode_frame(-axis, vec4(1))), -axis);
  }
}

}  // namespace
}  // namespace sightline::shared
