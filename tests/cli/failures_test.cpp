// Bad input gets a one-line cause and a non-zero exit, and loses nothing.

#include <gmock/gmock.h>

#include "program.hpp"
#include "support/levels.hpp"

namespace sightline::test {
namespace {

using testing::HasSubstr;

struct Failures : Program {
  void expect_refusal(const std::string& script, const std::string& cause) const {
    const Outcome run = shell(script);
    EXPECT_THAT(run.status, testing::AnyOf(1, 2)) << script;
    EXPECT_THAT(run.errors, testing::AllOf(testing::MatchesRegex("error: [^\n]*\n"), HasSubstr(cause))) << script;
  }
  size_t files_named(const std::string& start) const {
    return std::ranges::count_if(std::filesystem::directory_iterator(folder.path()), [&](const auto& entry) {
      return entry.path().filename().string().starts_with(start);
    });
  }
};

TEST_F(Failures, AMissingCutOffOrCorruptLevel) {
  const std::string level = read_file(folder / "rooms.glb");
  write_file(folder / "cut.glb", level.substr(0, level.size() / 2));
  write_file(folder / "corrupt.glb", level.substr(0, 40) + std::string(60, '\xfe') + level.substr(100));
  write_file(folder / "empty.gltf", "");
  for (const std::string name : {"missing.glb", "cut.glb", "corrupt.glb", "empty.gltf"}) {
    expect_refusal("sightline bake " + name + " -o level.sight", name);
    expect_refusal("sightline render " + name + " -o frame.png", name);
  }
  EXPECT_EQ(files_named("level.sight"), 0);
}

TEST_F(Failures, AMissingCutOffOrCorruptPack) {
  json_of("bake rooms.glb -o rooms.sight --no-visibility");
  std::string pack = read_file(folder / "rooms.sight");
  write_file(folder / "cut.sight", pack.substr(0, pack.size() - 10));
  write_file(folder / "other.sight", "This is not a pack.");
  // The first blob is a geometry page, which is read only for drawing.
  pack[60] = char(~pack[60]);
  write_file(folder / "corrupt.sight", pack);

  expect_refusal("sightline render missing.sight -o frame.png", "missing.sight: No such file");
  expect_refusal("sightline render cut.sight -o frame.png", "cut off");
  expect_refusal("sightline render other.sight -o frame.png", "not a Sightline pack");
  expect_refusal("sightline render corrupt.sight -o frame.png --size 64x64", "damaged");
  EXPECT_EQ(files_named("frame.png"), 0);
}

TEST_F(Failures, BadOptionsAndPaths) {
  const std::string render = "sightline render rooms.glb -o frame.png ";
  expect_refusal(render + "--eye 1,2", "--eye: expected 3 numbers");
  expect_refusal(render + "--eye 1,2,nan", "nan is not a number");
  expect_refusal(render + "--eye 1,2,3 --target 1,2,3", "the same point");
  expect_refusal(render + "--size 0x10", "--size");
  expect_refusal(render + "--view colours", "--view");
  expect_refusal("sightline bake rooms.glb -o x.sight --cell-size 0", "cell_size");
  expect_refusal("sightline bake rooms.glb -o nowhere/x.sight", "cannot write nowhere/x.sight");
  expect_refusal("sightline sample castle -o x.glb", "station");

  write_file(folder / "path.txt", "0 1 0 0 1 -1\n0,5 1,5 0 0 1 -1\n");
  expect_refusal("sightline bench rooms.glb --path path.txt",
                 "path.txt, line 2: expected 6 numbers but found 8; decimals");
}

TEST_F(Failures, NoOutputReplacesItsInput) {
  const std::string level = read_file(folder / "rooms.glb");
  expect_refusal("sightline bake rooms.glb -o ./rooms.glb", "would replace the level");
  expect_refusal("sightline render rooms.glb -o ./rooms.glb", "would replace the level");
  EXPECT_EQ(read_file(folder / "rooms.glb"), level);
}

TEST_F(Failures, AFullDiskLeavesTheEarlierPackWhole) {
  write_file(folder / "rooms.sight", "earlier");
  expect_refusal("(ulimit -f 1; sightline bake rooms.glb -o rooms.sight)", "cannot write rooms.sight");
  EXPECT_EQ(read_file(folder / "rooms.sight"), "earlier");
  EXPECT_EQ(files_named("rooms.sight"), 1);
}

TEST_F(Failures, CtrlCLeavesTheEarlierPackWhole) {
  Boxes level;
  level.add("ground", {0, -1, 0}, {400, 0, 400});
  for (int i = 0; i < 1600; ++i) {
    const glm::vec3 corner = glm::ivec3(i % 40, 0, i / 40) * 10;
    level.add("", corner, corner + glm::vec3(7, 5, 7));
  }
  level.save(folder / "town.glb");
  write_file(folder / "town.sight", "earlier");

  // The signal is sent once the progress shows a time left, or at the latest when the program has ended.
  const Outcome run = shell(R"(set -m; sightline bake town.glb -o town.sight --threads 1 &
    until grep -q ' left' err.log || ! kill -0 $!; do sleep 0.05; done; kill -INT $!; wait $!)");
  EXPECT_EQ(run.status, 130);
  EXPECT_THAT(run.errors, HasSubstr("error: the bake was cancelled\n"));
  EXPECT_EQ(read_file(folder / "town.sight"), "earlier");
  EXPECT_EQ(files_named("town.sight"), 1);
}

TEST_F(Failures, NoVulkanDriver) {
  expect_refusal("VK_DRIVER_FILES=none.json VK_ADD_DRIVER_FILES= sightline render rooms.glb -o frame.png",
                 "no Vulkan driver");
}

}  // namespace
}  // namespace sightline::test
