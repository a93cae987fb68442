#include "samples/station/landscape.hpp"

#include <cmath>

#include "samples/station/room.hpp"

namespace sightline::samples {
namespace {

constexpr const char* excluded = R"({"sightline_exclude": true})";

/// A cliff with a flat top on a slope of scree, about 90 m across and 40 m high.
Part mesa(const Palette& palette, Random& random) {
  const Outline profile{{48, -2}, {36, 4}, {26, 12}, {21, 18}, {20, 26}, {17, 27}, {16.5, 37}, {14, 40}, {0, 41}};
  const float variant = random.between(0, 1);
  Mesh smooth = lathe(profile, 40);
  for (std::size_t i = 0; i < smooth.positions.size(); ++i) {
    const float bulge = 0.55f + 0.9f * fractal_noise({smooth.uvs[i].x, variant + 0.12f * smooth.uvs[i].y}, {5, 4});
    smooth.positions[i] *= vec3(bulge, 1, bulge);
  }
  Mesh faceted;
  for (auto corner = smooth.indices.begin(); corner != smooth.indices.end(); corner += 3) {
    const vec3 a = smooth.positions[corner[0]], b = smooth.positions[corner[1]], c = smooth.positions[corner[2]];
    append(faceted,
           {.positions = {a, b, c}, .normals = std::vector(3, normalize(cross(b - a, c - a))), .indices = {0, 1, 2}});
  }
  Part part{"mesa"};
  part.add(std::move(faceted), palette.rock);
  return part;
}

}  // namespace

void add_landscape(GltfBuilder& gltf, const Palette& palette, vec2 min, vec2 max, Random& random) {
  const vec3 center{(min.x + max.x) / 2, ground_m, (min.y + max.y) / 2};
  const float clear_m = distance(min, max) / 2;
  const NodeId root = gltf.add_node({.name = "landscape", .translation = center, .extras = excluded});

  Part ground = kit::undivided("ground");
  ground.turn({}, {{clear_m + 450, 0}, {0, 0}}, palette.sand, 16);
  gltf.add_node({.name = "ground", .parent = root, .mesh = add_part(gltf, ground)});

  const std::array meshes{add_part(gltf, mesa(palette, random)), add_part(gltf, mesa(palette, random)),
                          add_part(gltf, mesa(palette, random))};
  for (const float bearing : spaced(0, 345, 24)) {
    const Spot spot =
        Spot{.yaw_degrees = bearing} * Spot{{0, 0, clear_m + random.between(150, 330)}, random.between(0, 360)};
    const vec3 scale{random.between(0.7f, 1.6f), random.between(0.4f, 1.15f), random.between(0.7f, 1.6f)};
    gltf.add_node({"mesa", root, meshes[random.below(meshes.size())], spot.position, spot.rotation(), scale});
  }
}

}  // namespace sightline::samples
