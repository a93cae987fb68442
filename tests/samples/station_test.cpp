#define GLM_ENABLE_EXPERIMENTAL  // For to_string().
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <glm/gtx/string_cast.hpp>
#include <ranges>
#include <set>

#include "probe.hpp"
#include "samples/samples.hpp"
#include "samples/station/layout.hpp"
#include "sightline/result.hpp"

namespace sightline::samples {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr SampleDef smallest{.size = 3};

/// Directions that cover the sphere evenly.
std::vector<vec3> all_round(int count) {
  std::vector<vec3> directions;
  float angle = 0;
  for (const float y : spaced(-0.999f, 0.999f, count)) {
    angle += 2.39996f;
    directions.emplace_back(std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle));
  }
  return directions;
}

TEST(Samples, RefuseUnknownNamesAndSizes) {
  EXPECT_THAT([] { make_sample("stadium"); },
              ThrowsMessage<Error>(AllOf(HasSubstr("'stadium'"), HasSubstr("station"))));
  for (const int size : {-1, 2, 65}) {
    EXPECT_THAT([&] { make_sample("station", {.size = size}); }, ThrowsMessage<Error>(HasSubstr("from 3 to 64")));
  }
}

TEST(Station, DependsOnItsSeedAlone) {
  const Sample first = make_sample("station", smallest);
  EXPECT_TRUE(first.glb == make_sample("station", smallest).glb);
  EXPECT_FALSE(first.glb == make_sample("station", {.size = smallest.size, .seed = 2}).glb);
}

TEST(Station, GrowsByInstancesInProportionToItsArea) {
  const Sample small = make_sample("station", {.size = 6}), large = make_sample("station", {.size = 12});
  const auto meshes_placed = [](const Sample& sample) {
    const std::string_view file(reinterpret_cast<const char*>(sample.glb.data()), sample.glb.size());
    return static_cast<double>(std::ranges::distance(std::views::split(file, std::string_view(R"("mesh":)"))));
  };
  EXPECT_NEAR(meshes_placed(large) / meshes_placed(small), 3.5, 0.5);
  EXPECT_LT(large.glb.size(), small.glb.size() * 5 / 4);
}

TEST(Station, UsesEveryKindOfMaterialAndInstance) {
  const bake::Scene scene = test::read_back(make_sample("station").glb);
  const auto count = [&](auto predicate) {
    return std::ranges::count_if(scene.placements, [&](const bake::Placement& placement) {
      return predicate(scene.materials[placement.material]);
    });
  };
  EXPECT_GT(count([](const auto& material) { return material.alpha_mode == pack::AlphaMode::blended; }), 50);
  EXPECT_GT(count([](const auto& material) {
              return material.alpha_mode == pack::AlphaMode::cutout && material.double_sided;
            }),
            50);
  EXPECT_GT(count([](const auto& material) { return material.emissive.z() > 0; }), 50);
  EXPECT_GT(count([](const auto& material) { return material.normal_texture && material.metallic_roughness_texture; }),
            50);
  EXPECT_GT(
      std::ranges::count_if(scene.placements, [](const auto& placed) { return placed.world_from_mesh.mirrors(); }), 50);
  EXPECT_GT(scene.placements.size(), 3000);
  EXPECT_GT(scene.placements.size(), 2 * scene.geometries.size());
  EXPECT_GT(std::ranges::count(scene.textures, bake::ImageKind::color, &bake::Texture::kind), 36);
  EXPECT_EQ(std::ranges::count(scene.nodes, "", &bake::Node::name), 0);
}

void expect_clear_walk(const test::Probe& probe, const std::vector<Pose>& walk) {
  const std::vector<vec3> directions = all_round(100);
  for (const Pose& pose : walk) {
    const vec3 eye(from_api(pose.eye));
    SCOPED_TRACE(glm::to_string(eye));
    ASSERT_NEAR(probe.hits(eye, {0, -1, 0}).at(0).distance_m, 1.7f, 0.12f);
    for (const vec3 body : {eye, eye - vec3(0, 1, 0)}) {
      for (const vec3 direction : directions) {
        const auto hits = probe.hits(body, direction);
        ASSERT_GT(hits.at(0).distance_m, 0.3f);
      }
    }
  }
}

/// Every ray from indoors must end on something indoors or on a window, and on one face only.
void expect_sound_interior(const bake::Scene& scene, const test::Probe& probe, vec3 eye) {
  const std::set<std::string> outdoors{"hull", "corridor_hull", "roof", "atrium_roof", "plinth", "ground", "mesa"};
  const auto name_of = [&](const test::Probe::Hit& hit) {
    return scene.nodes[scene.placements[hit.placement].node].name;
  };
  for (const vec3 direction : all_round(2000)) {
    const auto hits = probe.hits(eye, direction);
    const auto place = [&] {
      return glm::to_string(eye + direction * hits[0].distance_m) + " from " + glm::to_string(eye);
    };
    ASSERT_FALSE(hits.empty()) << glm::to_string(eye) << glm::to_string(direction);
    ASSERT_FALSE(outdoors.contains(name_of(hits[0]))) << name_of(hits[0]) << " shows at " << place();
    const bool coplanar = hits.size() > 1 && hits[0].placement != hits[1].placement &&
                          hits[1].distance_m - hits[0].distance_m < 1e-4f &&
                          dot(hits[0].normal, hits[1].normal) > 0.9999f;
    ASSERT_FALSE(coplanar) << name_of(hits[0]) << " and " << name_of(hits[1]) << " fight at " << place();
  }
}

TEST(Station, IsSoundAllAlongItsWalk) {
  const Sample sample = make_sample("station", smallest);
  const bake::Scene scene = test::read_back(sample.glb);
  const test::Probe probe(scene);

  ASSERT_EQ(sample.walk.size(), 300);
  EXPECT_LT(distance(scene.camera->world_from_camera.translation, from_api(sample.walk[0].eye)), 1e-5);
  EXPECT_NEAR(sample.walk.back().eye[1], storey_m + 1.7, 1e-5);
  expect_clear_walk(probe, sample.walk);
  for (size_t frame = 0; frame < sample.walk.size(); frame += 10)
    expect_sound_interior(scene, probe, from_api(sample.walk[frame].eye));
  for (const bake::Node& node : scene.nodes) {
    if (node.name == "girders") expect_sound_interior(scene, probe, node.world_from_node * dvec3(1.57, 1.7, 1.53));
  }
}

RC_GTEST_PROP(Layout, JoinsEveryRoomAndGrowsWithTheArea, (unsigned seed)) {
  const size_t size = *rc::gen::inRange(3, 10);
  Random random(seed);
  const Layout layout(static_cast<int>(size), 8, 2, random);
  // The atrium takes the place of two rooms, and four rooms stand upstairs.
  RC_ASSERT(layout.sites().size() == size * size + 3);
  RC_ASSERT(layout.corridors().size() <= 4 * layout.sites().size());

  // From any room, some door leads to a room that is nearer to the atrium.
  for (const Layout::Site& site : std::span(layout.sites()).subspan(1)) {
    const vec3 center = site.spot.position;
    const auto has_door = [&](float yaw) {
      return layout.opening_at(Spot{center, yaw} * Spot{{0, 0, -4.5}}) == Opening::door;
    };
    RC_ASSERT(has_door(0) || (center.x > 0 && has_door(90)) || (center.x < 0 && has_door(270)));
  }
}

}  // namespace
}  // namespace sightline::samples
