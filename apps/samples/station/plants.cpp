#include <cmath>

#include "samples/station/props.hpp"

namespace sightline::samples::props {
namespace {

constexpr float golden_angle_degrees = 137.5f;  // Successive leaves at this angle never line up.
constexpr vec3 up{0, 1, 0};

/// No two leaves are quite the same colour.
Finish varied(const Finish& finish, std::uint32_t color, Random& random) {
  Finish result = finish.tinted(color);
  result.tint *= vec3{random.between(0.75f, 1), random.between(0.65f, 1), random.between(0.6f, 1)};
  return result;
}

vec3 random_direction(Random& random) {
  const float y = random.between(-1, 1), angle = random.between(0, 2 * pi), radius = std::sqrt(1 - y * y);
  return {radius * std::sin(angle), y, radius * std::cos(angle)};
}

/// A strip that leaves the origin along +Z, `pitch` radians above the horizontal, and droops.
Mesh frond(float length_m, float pitch) {
  constexpr std::uint32_t joints = 5;
  Mesh mesh;
  vec3 spine{0};
  for (const float along : spaced(0, 1, joints)) {
    const float slope = pitch - 1.5f * along;
    for (const float u : {0.0f, 1.0f}) {
      mesh.positions.push_back(spine + vec3((0.5f - u) * 0.42f * length_m, 0, 0));
      mesh.normals.push_back(normalize(vec3(0, 1 + std::cos(slope), -std::sin(slope))));
      mesh.uvs.emplace_back(u, 1 - along);
      mesh.colors.emplace_back(vec3(0.45f + 0.55f * along), 1);
    }
    spine += vec3(0, std::sin(slope), std::cos(slope)) * length_m / (joints - 1.0f);
  }
  for (std::uint32_t i = 0; i + 2 < 2 * joints; i += 2)
    mesh.indices.insert(mesh.indices.end(), {i, i + 1, i + 3, i, i + 3, i + 2});
  return mesh;
}

/// A ball of leaf cards that is darker underneath.
void add_foliage(Part& part, const Palette& palette, vec3 center, float radius_m, std::uint32_t color, Random& random) {
  for (int card = 0; card < 16; ++card) {
    const vec3 outwards = random_direction(random);
    const vec3 facing = normalize(outwards + 0.7f * random_direction(random));
    const vec3 right = normalize(cross(facing, random_direction(random))) * 0.75f * radius_m;
    Finish finish = varied(palette.leaves, color, random);
    finish.tint *= 0.85f + 0.15f * outwards.y;
    part.add(quad(center + outwards * vec3(0.7, 0.45, 0.7) * radius_m, right, cross(facing, right)), finish);
  }
}

}  // namespace

Part fern(const Palette& palette, float size_m, Random& random) {
  Part part{"fern"};
  float yaw = random.between(0, 360);
  for (const float pitch : spaced(0.8f, 1.5f, 11)) {
    const Mesh leaf = frond(size_m * random.between(0.75f, 1.1f), pitch);
    yaw += golden_angle_degrees;
    part.add(transformed(leaf, Spot{.yaw_degrees = yaw}.matrix()), varied(palette.frond, colors::leaf, random));
  }
  return part;
}

Part tree(const Palette& palette, float height_m, std::uint32_t color, Random& random) {
  Part part{"tree"};
  const float h = height_m;
  part.turn({},
            {{0.04f * h, 0}, {0.026f * h, 0.08f * h}, {0.02f * h, 0.35f * h}, {0.013f * h, 0.6f * h}, {0, 0.9f * h}},
            palette.bark, 10);
  float yaw = random.between(0, 360);
  for (const float rise : spaced(0, 1, 12)) {
    yaw += golden_angle_degrees;
    const vec3 outwards = Spot{.yaw_degrees = yaw} * vec3(0, 0, h * (0.3f - 0.25f * rise * rise));
    const vec3 fork = up * h * (0.34f + 0.36f * rise), elbow = fork + 0.6f * outwards + 0.08f * h * up;
    const vec3 tip = fork + outwards + 0.22f * h * up;
    part.pipe(fork, elbow, 0.008f * h, palette.bark);
    part.pipe(elbow, tip, 0.006f * h, palette.bark);
    add_foliage(part, palette, tip, 0.125f * h, color, random);
  }
  return part;
}

Part potted_fern(const Palette& palette, Random& random) {
  Part part{"pot"};
  part.turn({}, {{0.2, 0}, {0.3, 0.3}, {0.32, 0.6}, {0.32, 0.6}, {0.28, 0.6}, {0.28, 0.6}, {0.28, 0.52}},
            palette.white);
  part.turn({}, {{0.29, 0.54}, {0, 0.56}}, palette.moss);
  part.add(fern(palette, 0.95f, random), {{0, 0.54, 0}});
  return part;
}

Part planter(const Palette& palette, vec2 half_size_m, Random& random) {
  Part part{"planter"};
  const auto ring = [&](float inset_m, float y) {
    return level(octagon({}, half_size_m - inset_m, 0.45f - 0.6f * inset_m), y);
  };
  part.loft({{ring(0.1f, 0)},
             {ring(0.1f, 0.05f), palette.dark},
             {ring(0.1f, 0.09f), palette.warm.finish},
             {ring(0.03f, 0.1f), palette.white},
             {ring(0, 0.44f), palette.white},
             {ring(-0.03f, 0.45f), palette.planks},
             {ring(-0.03f, 0.51f), palette.planks},
             {ring(0.17f, 0.51f), palette.planks},
             {ring(0.17f, 0.4f), palette.dark}});
  const vec2 bed = half_size_m - 0.15f;
  part.loft({{level(octagon({}, bed, 0.36f), 0.44f)}, {level(octagon({}, {}), 0.55f), palette.moss}});

  const vec2 spread = half_size_m - 0.5f;
  const ivec2 plants = ivec2(spread * 2.4f) + 2;
  for (const float z : spaced(-spread.y, spread.y, plants.y)) {
    for (const float x : spaced(-spread.x, spread.x, plants.x)) {
      const vec3 root{x + random.between(-0.12f, 0.12f), 0.46, z + random.between(-0.12f, 0.12f)};
      part.add(fern(palette, random.between(0.55f, 1.05f), random), {root});
    }
    for (const float side : {-1.0f, 1.0f}) {
      part.lamps.push_back({{side * (half_size_m.x + 0.15f), 0.15, z}, 2.2f * palette.warm.light, 1.2});
    }
  }
  return part;
}

Part grow_rack(const Palette& palette, Random& random) {
  Part part{"grow_rack"};
  for (const float x : {-0.93f, 0.93f}) part.block({x - 0.03f, 0, 0.2}, {x + 0.03f, 2.6, 0.5}, palette.white);
  for (const float y : {0.35f, 1.1f, 1.85f, 2.58f}) {
    part.block({-0.92, y - 0.12f, 0.02}, {0.92, y, 0.7}, palette.white, 0.03f);
    if (y > 1) part.block({-0.8, y - 0.145f, 0.55}, {0.8, y - 0.11f, 0.62}, palette.violet.finish);
    if (y > 2) continue;
    part.sheet({0, y + 0.01f, 0.36}, {0.86, 0, 0}, {0, 0, -0.28}, palette.moss);
    for (const float x : spaced(-0.63f, 0.63f, 4)) part.add(fern(palette, 0.5f, random), {{x, y, 0.4}});
    part.lamps.push_back({{0, y + 0.45f, 0.7}, 1.2f * palette.violet.light, 1.8});
  }
  return part;
}

Part ivy(const Palette& palette, Random& random) {
  Part part{"ivy"};
  part.block({-0.95, -0.16, -0.02}, {0.95, 0.1, 0.26}, palette.white, 0.04f);
  float z = 0.28f;
  for (const float x : spaced(-0.6f, 0.6f, 4)) {
    const float drop_m = random.between(0.45f, 0.85f);
    z += 0.015f;
    Mesh strands = quad({x, 0.12f - drop_m, z}, {0.42, 0, 0}, {0, drop_m, 0});
    if (random.chance(0.5f)) {
      for (vec2& uv : strands.uvs) uv.x = 1 - uv.x;
    }
    part.add(strands, varied(palette.ivy, colors::leaf, random));
    part.add(fern(palette, 0.5f, random), {{x, 0.08, 0.14}});
  }
  return part;
}

}  // namespace sightline::samples::props
