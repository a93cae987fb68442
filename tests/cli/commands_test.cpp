#include <gmock/gmock.h>

#include "program.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

TEST_F(Program, BakesRendersAndBenchesTheStation) {
  json_of("sample station --size 3 -o station.glb --path walk.txt");
  const nlohmann::json baked = json_of("bake station.glb -o station.sight");
  EXPECT_GT(baked["cells"], 100);
  EXPECT_GT(baked["pieces"], 100);
  EXPECT_EQ(baked["bytes"], file_size(folder / "station.sight"));
  EXPECT_GT(baked["seconds"]["visibility"], 0);
  EXPECT_GT(baked["seconds"]["total"], baked["seconds"]["visibility"]);

  const std::string draw = " --size 320x180 --validate";
  // Sets are baked for full detail. A coarser level's outline may be a pixel off, and uncover what they lack.
  const nlohmann::json culled = json_of("render station.sight -o culled.png --view ids --lod-error 0" + draw);
  const nlohmann::json unculled = json_of("render station.glb -o unculled.png --view ids --reference" + draw);
  EXPECT_TRUE(read_file(folder / "culled.png") == read_file(folder / "unculled.png"));
  EXPECT_TRUE(culled["cell"].is_number());
  EXPECT_TRUE(unculled["cell"].is_null());
  EXPECT_LT(culled["triangles"], unculled["triangles"]);
  EXPECT_EQ(culled["draw_calls"], 3);
  EXPECT_GT(culled["sub_draws"], 3);
  EXPECT_GT(culled["streamed_mib"], 1);

  shell("awk 'NR % 40 == 0' walk.txt > short.txt");
  const nlohmann::json bench =
      json_of("bench station.sight --path short.txt --profile quest2 --no-shadows --stereo" + draw);
  EXPECT_LE(bench["draw_calls"], 4);
  EXPECT_GT(bench["triangles"], 0);
  EXPECT_EQ(bench["frames_with_cell"], bench["frames"]);
  EXPECT_LT(bench["cpu_ms"]["median"], bench["frame_ms"]["median"]);
  EXPECT_LE(bench["frame_ms"]["p95"], bench["frame_ms"]["max"]);
  EXPECT_NE(bench["device"], "");
}

TEST_F(Program, ListsTheNodesSeenFromEyesHoweverTheFileWasSaved) {
  json_of("bake rooms.glb -o rooms.sight");
  write_file(folder / "clean.txt", "-2.5 1.6 0.5\n0 50 0\n");
  write_file(folder / "typed.txt", "\xEF\xBB\xBF# eyes\r\n\r\n  -2.5,\t1.6, +0.5 # west\r\n0;5e1;0");
  const nlohmann::json seen = json_of("inspect rooms.sight --visible-from clean.txt");
  EXPECT_EQ(json_of("inspect rooms.sight --visible-from typed.txt"), seen);

  constexpr int west_crate = 6;
  constexpr int east_crate = 12;
  EXPECT_TRUE(seen[0]["cell"].is_number());
  EXPECT_THAT(seen[0]["nodes"],
              testing::AllOf(testing::Contains(west_crate), testing::Not(testing::Contains(east_crate))));
  EXPECT_TRUE(seen[1]["cell"].is_null());
  EXPECT_EQ(seen[1]["nodes"].size(), 13);
}

TEST_F(Program, TakesSettingsFromLevelTomlAndThenFromTheCommandLine) {
  const int cells = json_of("bake rooms.glb -o rooms.sight")["cells"];
  write_file(folder / "level.toml", "cell_size = 1\n");
  EXPECT_GT(json_of("bake rooms.glb -o rooms.sight")["cells"], 2 * cells);
  EXPECT_EQ(json_of("bake rooms.glb -o rooms.sight --cell-size 2")["cells"], cells);
  EXPECT_EQ(json_of("bake rooms.glb -o rooms.sight --no-visibility")["cells"], 0);
}

TEST_F(Program, FramesALevelThatHasNoCamera) {
  EXPECT_EQ(json_of("render rooms.glb -o frame.png --size 64x64")["pieces"], 13);
  EXPECT_TRUE(read_file(folder / "frame.png").starts_with("\x89PNG"));
}

TEST_F(Program, KeepsOddFileNamesAsTextInJson) {
  const Outcome run = shell(R"(sightline render $'a "b\\\xff.glb' -o frame.png --json)");
  EXPECT_THAT(nlohmann::json::parse(run.output)["error"].get<std::string>(), HasSubstr("a \"b\\"));
}

TEST_F(Program, TheExampleHostDrawsAPackWithNoValidationMessage) {
  json_of("bake rooms.glb -o rooms.sight");
  const Outcome run = shell(
      "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_KHRONOS_VALIDATION_VALIDATE_SYNC=true "
      "example_host rooms.sight frame.ppm");
  EXPECT_EQ(run.status, 0) << run.errors;
  EXPECT_THAT(run.output + run.errors, testing::MatchesRegex("1 draws, [1-9][0-9]+ triangles\n"));
  const std::string picture = read_file(folder / "frame.ppm");
  EXPECT_NE(picture.substr(picture.size() / 2 / 3 * 3, 3000), picture.substr(picture.size() - 3000));
}

}  // namespace
}  // namespace sightline::test
