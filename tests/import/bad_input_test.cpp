#include <sys/stat.h>

#include <format>
#include <random>

#include "bake/import/import.hpp"
#include "base/error.hpp"
#include "test_level.hpp"

namespace sightline::test {
namespace {

namespace fs = std::filesystem;
using namespace bake;
using namespace testing;
using BadInput = TestLevel;

TEST_F(BadInput, AllProblemsComeAtOnceByName) {
  set_attribute("POSITION", "VEC3", {0, 0, 0, 1, NAN, 0, 0, 1, 0});
  set("/meshes/1/primitives/0", R"({"attributes": {"POSITION": 0}})");
  set("/meshes/1/primitives/0/indices", add_accessor("SCALAR", 5121, 3, bytes_of(std::array<uint8_t, 3>{0, 1, 9})));
  set("/nodes/1", R"({"name": "Door\n", "mesh": 1})");
  set("/nodes/2", R"({"name": "Hen", "children": [3]})");
  set("/nodes/3", R"({"name": "Egg", "children": [2]})");
  set("/nodes/4", R"({"name": "Lamp", "scale": [1, null, 1]})");
  set("/extensionsRequired", R"(["ACME_voxels"])");
  const std::string message = error();
  EXPECT_THAT(message, HasSubstr("\"Wall\": vertex 1 is at (1, nan, 0)"));
  EXPECT_THAT(message, HasSubstr("\"Door?\": index 9 is out of range"));
  EXPECT_THAT(message, HasSubstr("\"Hen\": it is its own ancestor"));
  EXPECT_THAT(message, HasSubstr("\"Lamp\": nodes[4].scale must be"));
  EXPECT_THAT(message, HasSubstr("ACME_voxels"));
  EXPECT_THAT(message.substr(0, message.find('\n')),
              AllOf(HasSubstr("level.glb: "), EndsWith("(the first of 5 problems)")));
}

TEST_F(BadInput, ALongListOfProblemsIsCutShort) {
  for (int i = 0; i < 500; ++i) set("/nodes/-", R"({"mesh": 7})");
  const std::string message = error();
  EXPECT_EQ(std::ranges::count(message, '\n'), 50);
  EXPECT_THAT(message, EndsWith("and 450 more"));
}

TEST_F(BadInput, EveryCutGivesOneLine) {
  for (const std::string& whole : {glb(), json_text()}) {
    for (size_t size = 0; size < whole.size(); ++size) {
      EXPECT_THAT(error_of(whole.substr(0, size)), AllOf(HasSubstr("level.glb: "), Not(HasSubstr("\n")))) << size;
    }
  }
}

TEST_F(BadInput, OtherFilesAreToldApart) {
  EXPECT_THAT(error_of("Kaydara FBX Binary"), HasSubstr("not a glTF file"));
  EXPECT_THAT(error_of("version https://git-lfs.github.com/spec/v1"), HasSubstr("git lfs pull"));
  EXPECT_THAT(error_of(R"({"asset": {"version": "1.0"}})"), HasSubstr("glTF 2.0"));
  EXPECT_THAT(error_of(R"({"asset": {"version": "2.0"}})"), HasSubstr("no triangles"));
  Context context(def);
  EXPECT_THAT([&] { import_scene(folder / "absent.glb", context); }, ThrowsMessage<Error>(HasSubstr("No such file")));
}

TEST_F(BadInput, LimitsRefuseBeforeAnythingIsAllocated) {
  EXPECT_THAT(error_of("{\"a\":" + std::string(1'000'000, '[')), HasSubstr("nested more than"));
  set("/accessors/1", R"({"type": "VEC3", "componentType": 5126, "count": 30000000})");
  set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "1");
  EXPECT_THAT(error(), HasSubstr("more than 20000000 primitives"));
  set("/accessors/0", R"({"type": "VEC3", "componentType": 5126, "count": 4000000000})");
  EXPECT_THAT(error(), HasSubstr("more than 200000000 triangles"));
}

TEST_F(BadInput, MutationsNeverCrash) {
  add_texture({2, 1, {{1, 2, 3, 4}, {5, 6, 7, 8}}});
  set_material(R"({"normalTexture": {"index": 0}, "alphaMode": "MASK"})");
  set_indices({0, 1, 2});
  set("/nodes/1", R"({"children": [0], "rotation": [0, 1, 0, 1], "extras": {"sightline_lod": 1}})");
  const std::string whole = glb();
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  int accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string changed = whole;
    for (int change = 0; change <= round % 3; ++change) {
      // Digits become other digits, so that most files get past the JSON parser.
      const size_t digit = changed.find_first_of("0123456789", random() % whole.size());
      if (round % 2 == 0 && digit != std::string::npos) {
        changed[digit] = char('0' + random() % 10);
      } else {
        changed[random() % whole.size()] = char(random());
      }
    }
    accepted += error_of(changed).empty() ? 1 : 0;
  }
  EXPECT_THAT(accepted, AllOf(Gt(100), Lt(1900)));
}

class Files : public TestLevel {
 protected:
  Files() {
    fs::create_directories(folder / "levels/Art Kit");
    write_file(folder / "levels/Art Kit/mesh é.bin", buffer);
    write_file(folder / "outside.bin", buffer);
  }

  /// Imports levels/LEVEL.GLTF, which starts with a byte-order mark, and gives the error if there is one.
  std::string with_buffer_at(const std::string& uri) {
    set("/buffers/0/uri", '"' + uri + '"');
    const Result<> result = guarded([&] { import_file("levels/LEVEL.GLTF", "\xef\xbb\xbf" + json_text()); });
    return result ? "" : result.error().what();
  }
};

TEST_F(Files, AreFoundHoweverExportersSpellThem) {
  for (const char* uri : {"Art%20Kit/mesh%20%C3%A9.bin", "./Art Kit/mesh é.bin", R"(art kit\\MESH é.bin)",
                          "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}) {
    EXPECT_EQ(with_buffer_at(uri), "") << uri;
  }
  EXPECT_THAT(with_buffer_at("lost.bin"), HasSubstr("cannot read \"lost.bin\""));
}

TEST_F(Files, OutsideTheProjectNeedTheSetting) {
  fs::create_symlink(folder / "outside.bin", folder / "levels/link.bin");
  fs::create_directory(folder / "levels2");
  fs::copy(folder / "outside.bin", folder / "levels2/near.bin");
  const std::vector<std::string> uris{"../outside.bin", "%2e%2e/outside.bin", "link.bin", "../levels2/near.bin",
                                      (folder / "outside.bin").string()};
  for (const std::string& uri : uris) EXPECT_THAT(with_buffer_at(uri), HasSubstr("project_folder")) << uri;
  EXPECT_NE(with_buffer_at("absent/../link.bin"), "");
  def.settings.import.project_folder = folder.path();
  for (const std::string& uri : uris) EXPECT_EQ(with_buffer_at(uri), "") << uri;
}

TEST_F(Files, UrlsAndPipesAreNeverOpened) {
  EXPECT_THAT(with_buffer_at("file://" + (folder / "outside.bin").string()), HasSubstr("URLs are never opened"));
  ASSERT_EQ(mkfifo((folder / "levels/pipe").c_str(), 0600), 0);
  EXPECT_THAT(with_buffer_at("pipe"), HasSubstr("not a regular file"));
}

TEST(Assets, AllImportWithTheirTextures) {
  const auto root = asset("");
  if (!root) GTEST_SKIP();
  BakeDef def;
  def.on_warning = [](std::string_view warning) { EXPECT_THAT(warning, Not(HasSubstr("stand-in"))); };
  int count = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(*root)) {
    const fs::path& file = entry.path();
    if (file.extension() != ".glb" && file.extension() != ".gltf") continue;
    Context context(def);
    const Result<> result = guarded([&] { import_scene(file, context); });
    EXPECT_TRUE(result) << result.error().what();
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace sightline::test
