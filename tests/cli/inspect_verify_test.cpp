#include <gmock/gmock.h>

#include <numbers>

#include "program.hpp"
#include "support/levels.hpp"

namespace sightline::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::StartsWith;

using VerifyCommand = Program;
using InspectCommand = Program;

TEST_F(VerifyCommand, FindsNothingWrongInARightPack) {
  json_of("bake rooms.glb -o rooms.sight");
  const json result = json_of("verify rooms.sight --eyes 20 --size 100 --max-mean 0 --max-worst 0");
  EXPECT_EQ(result["wrong_ppm_mean"], 0);
  EXPECT_EQ(result["wrong_ppm_worst"], 0);
  EXPECT_EQ(result["eyes"], 20);
  EXPECT_EQ(result["eyes_outside"], 0);
  EXPECT_EQ(result["size"], 104);
  EXPECT_EQ(result["worst_eyes"], json::array());
  EXPECT_GE(result["excess"], 1);
  EXPECT_LT(result["excess"], 2) << "the other room is not listed";
}

TEST_F(VerifyCommand, MeasuresAndNamesWhatAPackLacks) {
  Boxes level = two_rooms();
  const samples::MeshId square = level.add_mesh(samples::quad({0, 0, 0}, {0.125, 0, 0}, {0, 0.125, 0}));
  level.add_node({.name = "poster", .mesh = square, .translation = {3, 1.5, -2.5}});
  level.save(folder / "poster.glb");
  json_of("bake poster.glb -o poster.sight --least-size 20");
  // In front of the poster, behind the wall, and outside the level. The poster's edges fall between pixels.
  write_file(folder / "eyes.txt", "3 1.5 1.5\n-3 1.5 1.5\n100 0 0\n");
  const double poster_ppm = 1e6 * std::asin(0.125 * 0.125 / (0.125 * 0.125 + 4 * 4)) / std::numbers::pi;

  const std::string command = "sightline verify poster.sight --from eyes.txt --size 128 --json";
  const Outcome outcome = shell(command + " --pictures wrong/eyes");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("error: poster.sight: the eyes average 155."));
  const json result = json::parse(outcome.output);
  EXPECT_NEAR(result["wrong_ppm_worst"], poster_ppm, 0.1);
  EXPECT_NEAR(result["wrong_ppm_mean"], poster_ppm / 2, 0.1);
  EXPECT_EQ(result["eyes_outside"], 1);
  ASSERT_EQ(result["worst_eyes"].size(), 1U);
  const json& worst = result["worst_eyes"][0];
  EXPECT_EQ(worst["eye"], json({3, 1.5, 1.5}));
  ASSERT_EQ(worst["missing"].size(), 1U);
  EXPECT_EQ(worst["missing"][0]["name"], "poster");
  EXPECT_THAT(read_file(folder / worst["picture"].get<std::string>()), StartsWith("\x89PNG"));

  EXPECT_THAT(shell(command + " --max-mean 160").errors, HasSubstr("the worst eye has 310."));
  EXPECT_EQ(shell(command + " --max-mean 160 --max-worst 320").status, 0);
}

TEST_F(VerifyCommand, DoesNotPassWhatItCouldNotJudge) {
  json_of("bake rooms.glb -o quick.sight --no-visibility");
  const Outcome without_sets = shell("sightline verify quick.sight");
  EXPECT_EQ(without_sets.status, 1);
  EXPECT_THAT(without_sets.errors, HasSubstr("quick.sight: the pack has no baked visibility"));

  json_of("bake rooms.glb -o rooms.sight");
  write_file(folder / "eyes.txt", "100 0 0\n");
  const Outcome without_eyes = shell("sightline verify rooms.sight --from eyes.txt");
  EXPECT_EQ(without_eyes.status, 1);
  EXPECT_THAT(without_eyes.errors, HasSubstr("no eye lies in the baked eye space"));
}

TEST_F(InspectCommand, CountsAKnownLevel) {
  Boxes level = two_rooms();
  const auto checks = [](int x, int y) { return samples::Rgba(9 * x, 9 * y, 0, (x / 4 + y / 4) % 2 * 255); };
  const samples::MaterialId net =
      level.add_material({.name = "net",
                          .base_color_texture = level.add_texture(samples::make_image(16, 8, checks)),
                          .alpha_mode = samples::AlphaMode::mask});
  level.add_node({.mesh = level.add_mesh(samples::quad({3, 1.5, -2.5}), net)});
  level.add("door", {-3, 0, 2}, {-2, 2, 2.1}, level.material({1, 1, 1, 0.5}, samples::AlphaMode::blend),
            R"({"sightline_dynamic": true})");
  level.save(folder / "known.glb");
  const json baked = json_of("bake known.glb -o known.sight");
  const json held = json_of("inspect known.sight --map map.png");

  EXPECT_EQ(held["cells"], baked["cells"]);
  EXPECT_EQ(held["roles"]["outside_sets"], json({{"pieces", 1}, {"triangles", 12}}));
  EXPECT_EQ(held["classes"]["opaque"]["triangles"], 13 * 12);
  EXPECT_EQ(held["classes"]["opaque"]["materials"].size(), 3U);
  EXPECT_EQ(held["classes"]["cutout"]["materials"][0]["name"], "net");
  EXPECT_EQ(held["classes"]["cutout"]["triangles"], 2);
  EXPECT_EQ(held["classes"]["blended"]["pieces"], 1);
  EXPECT_GE(held["sets"]["triangles"]["median"], 7 * 12) << "a room is seven boxes";
  EXPECT_LT(held["sets"]["triangles"]["max"], 13 * 12);
  const json array{
      {"width", 16}, {"height", 8}, {"format", "rgba8_srgb"}, {"layers", 1}, {"bytes", 4 * (128 + 32 + 8 + 2 + 1)}};
  EXPECT_EQ(held["texture_arrays"], json::array({array}));
  EXPECT_THAT(read_file(folder / "map.png"), StartsWith("\x89PNG"));

  uint64_t sum = 0;
  for (const char* kind : {"geometry", "textures", "visibility", "tables", "index"}) {
    EXPECT_GT(held["bytes"][kind], 0) << kind;
    sum += held["bytes"][kind].get<uint64_t>();
  }
  EXPECT_EQ(sum, file_size(folder / "known.sight"));
  EXPECT_EQ(held["bytes"]["total"], sum);
  EXPECT_LT(held["bytes"]["index"], 1000) << "whatever no other kind counts ends up here";
}

TEST_F(InspectCommand, DescribesAPackWithoutVisibilityButCannotMapIt) {
  json_of("bake rooms.glb -o quick.sight --no-visibility");
  const json held = json_of("inspect quick.sight");
  EXPECT_EQ(held["cells"], 0);
  EXPECT_EQ(held["sets"], nullptr);
  EXPECT_THAT(shell("sightline inspect quick.sight --map map.png").errors, HasSubstr("no baked visibility"));
}

TEST_F(InspectCommand, KeepsThePackFromBecomingItsOwnMap) {
  json_of("bake rooms.glb -o rooms.sight");
  const std::string pack = read_file(folder / "rooms.sight");
  EXPECT_EQ(shell("sightline inspect rooms.sight --map ./rooms.sight").status, 1);
  EXPECT_EQ(read_file(folder / "rooms.sight"), pack);
}

}  // namespace
}  // namespace sightline::test
