#include <gmock/gmock.h>

#include <format>

#include "bake/settings.hpp"
#include "support/files.hpp"

namespace sightline::test {
namespace {

using namespace testing;

class LevelToml : public Test {
 protected:
  Result<BakeSettings> read(std::string_view text) {
    write_file(folder / "level.toml", text);
    return read_level_settings(folder / "castle.glb");
  }

  std::string error(std::string_view text) {
    const Result<BakeSettings> result = read(text);
    return result ? "" : result.error().what();
  }

  ScratchFolder folder;
};

TEST_F(LevelToml, IsOptional) { EXPECT_EQ(read_level_settings(folder / "castle.glb").value().import.scale, 1); }

TEST_F(LevelToml, SetsFieldsAndRules) {
  const BakeSettings settings =
      read(
          "\xef\xbb\xbfscale = 0.01\r\ncell-size = 3\r\nvisibility = false\r\n"
          "project_folder = '..'\r\n[[rule]]\r\nmatch = 'Door*'\r\nsightline_dynamic = true\r\n"
          "[[rule]]\r\nmatch = 'Tree'\r\nimpostor_distance = 40")
          .value();
  EXPECT_EQ(settings.import.scale, 0.01);
  EXPECT_EQ(settings.eye_space.cell_size_m, 3);
  EXPECT_FALSE(settings.visibility.enabled);
  EXPECT_EQ(settings.import.project_folder, folder / "..");
  EXPECT_THAT(settings.import.rules,
              ElementsAre(FieldsAre("Door*", ElementsAre(Pair("dynamic", MarkValue(true)))),
                          FieldsAre("Tree", ElementsAre(Pair("impostor_distance", MarkValue(40.0))))));
}

TEST_F(LevelToml, NamesTheLineOfEachMistake) {
  for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"\ncel_size = 2", "unknown setting cel_size; did you mean cell_size?"},
           {"\ncell_size = -1", "cell_size is -1, and must be from"},
           {"\ncell_size = nan", "cell_size"},
           {"\ncell_size = '2'", "cell_size must be a number"},
           {"\ncell_size = true", "cell_size must be a number"},
           {"\ncell_size = 2,5", ""},
           {"cell-size = 2\ncell_size = 3", "cell_size is set twice"},
           {"\nvisibility = 3", "visibility must be true or false"},
           {"\n[bake]\nscale = 2", "unknown section [bake]"},
           {"\n[rule]\nmatch = 'a'", "each rule starts with [[rule]]"},
           {"\n[[rule]]\ndynamic = true", "this rule needs a pattern"},
           {"[[rule]]\ndinamic = true", "dinamic is not a mark; did you mean dynamic?"},
           {"[[rule]]\nlod = 'maybe'", "lod must be true or false"},
           {"[[rule]]\nscale = 2", "scale is a setting; move it above"},
       }) {
    EXPECT_THAT(error(text), HasSubstr(std::format("level.toml:2: {}", message)));
  }
}

TEST_F(LevelToml, RefusesEndlessNesting) {
  std::string key = "a";
  for (int i = 0; i < 400'000; ++i) key += ".a";
  EXPECT_THAT(error(key + " = 1"), HasSubstr("level.toml"));
}

TEST(Settings, ABakeChecksTheirRangesFirst) {
  BakeDef def{.level = "absent.glb"};
  EXPECT_NO_THROW(bake::check_settings(def.settings));
  def.settings.import.scale = 0;
  std::vector<std::byte> pack;
  EXPECT_THAT(bake_to_memory(def, pack).error().what(), StartsWith("scale is 0"));
}

TEST(Settings, AreAllInTheManual) {
  const std::string manual = read_file(SETTINGS_MANUAL);
  BakeSettings settings;
  for (const Setting& setting : settings_table(settings)) {
    EXPECT_TRUE(manual.find(std::format("| `{}` |", setting.key)) != std::string::npos) << setting.key;
  }
}

}  // namespace
}  // namespace sightline::test
