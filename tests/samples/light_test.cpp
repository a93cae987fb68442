#include <gtest/gtest.h>

#include "samples/light_field.hpp"

namespace sightline::samples {
namespace {

constexpr vec3 up{0, 1, 0};

TEST(LightField, ShadesCorners) {
  const LightField light({{-3, 0, -3}, {3, 3, 3}, vec3(1)}, {}, {});
  EXPECT_LT(light.at({2.95, 0, 0}, up).r, 0.5f * light.at({0, 0, 0}, up).r);
}

TEST(LightField, CastsShadows) {
  const std::vector<vec3> shelf{{0.2, 1.5, -1}, {0.2, 1.5, 1}, {2.5, 1.5, 0}};
  const LightField light({{-3, 0, -3}, {3, 3, 3}}, {{{0, 2.9, 0}, {2, 0, 0}, 8}}, shelf);
  const vec3 lit = light.at({-1.8, 0, 0}, up);
  EXPECT_LT(light.at({1.8, 0, 0}, up).r, 0.25f * lit.r);
  EXPECT_EQ(lit.g, 0);
}

}  // namespace
}  // namespace sightline::samples
