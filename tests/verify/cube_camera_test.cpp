#include "verify/cube_camera.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "support/gpu.hpp"
#include "support/levels.hpp"
#include "verify/verify.hpp"

namespace sightline::verify {
namespace {

using glm::vec3;
using samples::AlphaMode;
using testing::ElementsAre;
using testing::Key;

constexpr uint32_t face_pixels = 128;

/// The share of the sphere that a rectangle takes, seen squarely from `distance` in front of its centre.
double rectangle_ppm(double half_width, double half_height, double distance) {
  const double sines = half_width / std::hypot(half_width, distance) * half_height / std::hypot(half_height, distance);
  return 1e6 * std::asin(sines) / std::numbers::pi;
}

host::GpuDef gpu_def() {
  host::GpuDef def = test::validated();
  def.adjust_needs = add_needs;
  return def;
}

/// The eye is at the origin. Edges in these tests fall between pixels, so the shares are exact.
struct CubeCameraTest : testing::Test {
  /// A square that faces the eye from -Z, and is `size` times as wide as the cube's face.
  void add_pane(const std::string& name, float distance, float size, const samples::MaterialDef& material = {},
                const std::string& extras = {}) {
    level.add_node({.name = name,
                    .mesh = level.add_mesh(samples::quad(), level.add_material(material)),
                    .translation = {0, 0, -distance},
                    .scale = vec3(2 * distance * size),
                    .extras = extras});
  }

  /// The share of each node that is seen, when the set lacks the nodes `missing`.
  std::map<std::string, double> look(const std::vector<std::string>& missing = {}) {
    const std::vector<std::byte> pack = test::bake(level.glb(), test::Bake::quick);
    const test::OpenWorld open(pack);
    Inspector inspector = Inspector::open(memory_source("level.sight", pack)).value();
    std::vector<bool> listed;
    for (const PackContents::Piece& piece : inspector.contents().pieces) {
      const bool has_node = piece.role != PackContents::Role::proxy;
      names.push_back(has_node ? open.world.read_node(open.pack, piece.node).value().name : "proxy");
      listed.push_back(std::ranges::count(missing, names.back()) == 0);
    }
    const host::Gpu gpu(gpu_def());
    const Sight sight = CubeCamera(gpu, inspector, face_pixels).look({}, listed, &cubemap);
    wrong_ppm = sight.wrong_ppm;
    std::map<std::string, double> shares;
    for (const auto& [piece, ppm] : sight.ppm_of_piece) shares[names[piece]] += ppm;
    return shares;
  }

  test::Boxes level;
  std::vector<std::string> names;  ///< By piece.
  Cubemap cubemap;
  double wrong_ppm = 0;
};

constexpr double slack_ppm = 30;

TEST_F(CubeCameraTest, WeighsPixelsByTheirSolidAngle) {
  level.add("room", vec3(-2), vec3(2), level.add_material({.double_sided = true}));
  add_pane("pane", 1, 0.25);
  const auto seen = look({"pane"});
  EXPECT_NEAR(seen.at("pane"), rectangle_ppm(0.25, 0.25, 1), slack_ppm);
  EXPECT_NEAR(seen.at("pane") + seen.at("room"), 1e6, slack_ppm);
  EXPECT_DOUBLE_EQ(wrong_ppm, seen.at("pane"));
}

TEST_F(CubeCameraTest, AHiddenPieceMayBeMissing) {
  add_pane("wall", 1, 0.5);
  add_pane("solid", 2, 0.25);
  add_pane("glass", 3, 0.25, {.alpha_mode = AlphaMode::blend});
  EXPECT_THAT(look({"solid", "glass"}), ElementsAre(Key("wall")));
  EXPECT_EQ(wrong_ppm, 0);
}

TEST_F(CubeCameraTest, OneSidedSurfacesShowOnlyTheirFrontsEvenWhenMirrored) {
  const samples::MeshId quad = level.add_mesh(samples::quad());
  const samples::MeshId both = level.add_mesh(samples::quad(), level.add_material({.double_sided = true}));
  level.add_node({.name = "back", .mesh = quad, .translation = {0, 0, 1}});
  level.add_node({.name = "mirrored back", .mesh = quad, .translation = {0, 0, 1.2}, .scale = {-1, 1, 1}});
  level.add_node({.name = "double", .mesh = both, .translation = {0, 0, 2}});
  level.add_node({.name = "mirrored front", .mesh = quad, .translation = {0, 0, -2}, .scale = {-1, 1, 1}});
  EXPECT_THAT(look(), ElementsAre(Key("double"), Key("mirrored front")));
}

TEST_F(CubeCameraTest, ABillboardFacesTheEye) {
  level.add_node({.name = "sign",
                  .mesh = level.add_mesh(samples::quad()),
                  .translation = {2, 0, 0},
                  .extras = R"({"sightline_billboard": true})"});
  EXPECT_NEAR(look().at("sign"), rectangle_ppm(0.5, 0.5, 2), slack_ppm);
}

TEST_F(CubeCameraTest, SeesThroughTheHolesOfACutout) {
  const auto left_half = [](int x, int /*y*/) { return samples::Rgba(255, 255, 255, x < 32 ? 255 : 0); };
  const samples::TextureId texture = level.add_texture(samples::make_image(64, 64, left_half));
  add_pane("fence", 1, 0.5, {.base_color_texture = texture, .alpha_mode = AlphaMode::mask});
  add_pane("behind", 2, 0.25);
  const auto seen = look({"behind"});
  EXPECT_NEAR(seen.at("fence"), rectangle_ppm(0.5, 0.5, 1) / 2, slack_ppm);
  EXPECT_NEAR(wrong_ppm, rectangle_ppm(0.25, 0.25, 1) / 2, slack_ppm);
  const size_t middle_row = face_pixels * face_pixels / 2;
  EXPECT_EQ(cubemap[middle_row + 60] & wrong_bit, 0U);
  EXPECT_EQ(cubemap[middle_row + 68] & wrong_bit, wrong_bit);
}

TEST_F(CubeCameraTest, ACutoutTakesAlphaFromItsVerticesAndItsFactor) {
  samples::Mesh fading = samples::quad({0, 0, -1});
  for (const vec3& position : fading.positions) fading.colors.emplace_back(1, 1, 1, position.y + 0.5F);
  const samples::MaterialId material =
      level.add_material({.base_color = {1, 1, 1, 0.5}, .alpha_mode = AlphaMode::mask, .alpha_cutoff = 0.25});
  level.add_node({.name = "fading", .mesh = level.add_mesh(fading, material)});
  EXPECT_NEAR(look().at("fading"), rectangle_ppm(0.5, 0.5, 1) / 2, slack_ppm);
}

TEST_F(CubeCameraTest, CountsMoreLayersOfGlassThanAFieldHasBits) {
  constexpr uint32_t layers = 2 * field_bits + 5;
  const auto size_of = [](uint32_t layer) { return float(1 + layer % 4) / 8; };
  for (uint32_t layer = 0; layer < layers; ++layer) {
    add_pane(std::to_string(layer), 1 + float(layer) / 64, size_of(layer), {.alpha_mode = AlphaMode::blend});
  }
  add_pane("behind", 3, 0.125);
  const auto seen = look({"behind", "1", "34", "66"});
  for (uint32_t layer = 0; layer < layers; ++layer) {
    EXPECT_NEAR(seen.at(std::to_string(layer)), rectangle_ppm(size_of(layer), size_of(layer), 1), slack_ppm) << layer;
  }
  EXPECT_NEAR(seen.at("behind"), rectangle_ppm(0.125, 0.125, 1), slack_ppm);
  EXPECT_NEAR(wrong_ppm, rectangle_ppm(0.375, 0.375, 1), slack_ppm) << "the largest that is missing, counted once";
}

TEST_F(CubeCameraTest, DrawsOnlyWhatTheSetsGovern) {
  add_pane("door", 1, 0.5, {}, R"({"sightline_dynamic": true})");
  add_pane("decal", 1.25, 0.5, {}, R"({"sightline_exclude": true})");
  add_pane("hull-occonly", 1.5, 0.5);
  add_pane("statue_LOD1", 1.75, 0.5);
  add_pane("statue_LOD0", 2, 0.25);
  EXPECT_THAT(look(), ElementsAre(Key("statue_LOD0")));
}

/// The distance at which a ray from the origin enters a box.
float entry(const vec3& direction, const vec3& min, const vec3& max) {
  const vec3 near = glm::min(min / direction, max / direction);
  const vec3 far = glm::max(min / direction, max / direction);
  const float distance = std::max({near.x, near.y, near.z});
  return distance <= std::min({far.x, far.y, far.z}) ? distance : std::numeric_limits<float>::infinity();
}

// There are enough boxes for several rounds of culling.
TEST_F(CubeCameraTest, ShowsWhatRaysMeetInACrowdOfBoxes) {
  std::vector<std::pair<vec3, vec3>> boxes;
  for (int i = 0; i < 1500; ++i) {
    // Multiples of unrelated square roots scatter evenly.
    const vec3 scatter = fract(double(i) * sqrt(dvec3(2, 3, 5)));
    const vec3 size = fract(double(i) * sqrt(dvec3(7, 11, 13)));
    const float distance = 4 + 40 * scatter.z;
    const vec3 min = vec3(2.F * vec2(scatter) - 1.F, -1) * distance;
    boxes.emplace_back(min, min + 0.1F + size * distance / 12.F);
    level.add(std::to_string(i), min, boxes.back().second);
  }
  look();

  int differences = 0;
  for (uint32_t pixel = 0; pixel < face_pixels * face_pixels; ++pixel) {
    const vec2 place = (vec2(glm::uvec2(pixel % face_pixels, pixel / face_pixels)) + 0.5F) * (2.F / face_pixels) - 1.F;
    float nearest = std::numeric_limits<float>::infinity();
    int met = -1;
    for (size_t i = 0; i < boxes.size(); ++i) {
      const float distance = entry({place.x, -place.y, -1}, boxes[i].first, boxes[i].second);
      if (distance < nearest) std::tie(nearest, met) = std::pair(distance, int(i));
    }
    differences += met != (cubemap[pixel] == 0 ? -1 : std::stoi(names[cubemap[pixel] - 1]));
  }
  // Vertices snap to 1/256 of a pixel, which moves a few edges across a pixel's centre.
  EXPECT_LT(differences, 40);
}

}  // namespace
}  // namespace sightline::verify
