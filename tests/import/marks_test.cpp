#include <format>

#include "test_level.hpp"

namespace sightline::test {
namespace {

using namespace bake;
using namespace testing;

class Marking : public TestLevel {
 protected:
  /// Adds a node with a mesh; `more` is further JSON members.
  void add(std::string_view name, std::string_view more = R"("skin": null)") {
    set("/nodes/-", std::format(R"({{"name": "{}", "mesh": 0, {}}})", name, more));
  }

  std::vector<Marks> marks() {
    std::vector<Marks> all;
    for (const Node& node : import().nodes) all.push_back(node.marks);
    return all;
  }
};

TEST_F(Marking, NamesEndAsInGodot) {
  for (const char* name : {"a-navmesh", "a_OCC.001", "a$occonly", "a-col", "a-ConvColOnly 2", "protocol", "a-color"})
    add(name);
  const auto all = marks();
  EXPECT_TRUE(all[1].navmesh && !all[1].drawn);
  EXPECT_TRUE(all[2].occluder && all[2].drawn);
  EXPECT_TRUE(all[3].occluder && !all[3].drawn);
  EXPECT_TRUE(all[4].collider && all[4].drawn);
  EXPECT_TRUE(all[5].collider && !all[5].drawn);
  EXPECT_FALSE(all[6].collider || all[7].collider);
}

TEST_F(Marking, AnEndingReachesTheChildrenOfAGroupButNotThoseOfAMesh) {
  set("/nodes/1", R"({"name": "group-colonly", "children": [2]})");
  add("in group");
  add("mesh-colonly", R"("children": [4])");
  add("lamp");
  const auto all = marks();
  EXPECT_FALSE(all[2].drawn);
  EXPECT_TRUE(all[4].drawn);
}

TEST_F(Marking, RulesBeatExtrasAndExtrasBeatNames) {
  add("a-occ", R"("extras": {"sightline_occluder": 0})");
  add("Door.1", R"("extras": {"sightline_exclude": false, "sightline_lod": "False"}, "children": [3, 4])");
  add("knob");
  add("hinge", R"("extras": {"sightline_exclude": 0})");
  def.settings.import.rules = {
      {"Door*", {{"exclude", false}}}, {"D?or.[0-9]", {{"exclude", true}}}, {"Dor", {{"lod", true}}}};
  const auto all = marks();
  EXPECT_FALSE(all[1].occluder);
  EXPECT_TRUE(all[2].excluded && all[3].excluded && !all[3].lod);
  EXPECT_FALSE(all[4].excluded);
  EXPECT_THAT(warnings, one_warning("\"Dor\": matches no node"));
}

TEST_F(Marking, NoimpDropsTheSubtreeWithItsFaults) {
  add("draft-noimp", R"("children": [2, 3])");
  add("part", R"("extras": {"sightline_import": true})");
  set("/nodes/3", R"({"mesh": 99})");
  EXPECT_EQ(import().placements.size(), 1);
}

TEST_F(Marking, AnimatedNodesAndTheirDescendantsAreDynamic) {
  add("lift", R"("children": [2], "extras": {"sightline_dynamic": false})");
  add("button");
  set("/animations/0/channels/0/target", R"({"node": 1, "path": "translation"})");
  const auto all = marks();
  EXPECT_TRUE(!all[0].dynamic && all[1].dynamic && all[2].dynamic);
}

TEST_F(Marking, TheOutermostImpostorOwnsItsParts) {
  add("tree", R"("children": [2], "extras": {"sightline_impostor": 1, "sightline_impostor_distance": 35})");
  add("branch", R"("extras": {"sightline_impostor": true, "sightline_impostor_distance": 5})");
  add("bush", R"("extras": {"sightline_impostor": true})");
  const auto all = marks();
  EXPECT_EQ(all[0].impostor_distance_m, std::nullopt);
  EXPECT_EQ(all[2].impostor_distance_m, 35);
  EXPECT_EQ(all[3].impostor_distance_m, 0);
}

TEST_F(Marking, SiblingsFormLodGroups) {
  add("Rock_LOD0");
  add("rock_lod2", R"("children": [3])");
  add("moss");
  for (const char* name :
       {"Rock_LOD0.001", "Rock_LOD1.001", "Alone_LOD1", "Twin_LOD0", "Twin_LOD1", "Twin_LOD0", "Twin_LOD1"})
    add(name);
  std::vector<std::pair<uint32_t, uint32_t>> groups;
  for (const Marks& node : marks()) groups.emplace_back(node.lod_group, node.lod_level);
  EXPECT_THAT(groups, ElementsAre(Pair(no_index, 0), Pair(1, 0), Pair(1, 1), Pair(1, 1), Pair(4, 0), Pair(4, 1),
                                  Pair(no_index, 0), Pair(7, 0), Pair(7, 1), Pair(9, 0), Pair(9, 1)));
}

TEST_F(Marking, MistakesWarnOnceEach) {
  for (int i = 0; i < 5; ++i) add("crate", R"("extras": {"sightline_dinamic": true, "speed": 3, "sight": 1})");
  add("b", R"("extras": {"sightlin_lod": true, "sightline_lod": 7})");
  import();
  EXPECT_THAT(warnings,
              UnorderedElementsAre(AllOf(HasSubstr("and 2 more"), HasSubstr("did you mean dynamic?")),
                                   HasSubstr("marks start with sightline_"), HasSubstr("must be true or false")));
}

TEST_F(Marking, ALevelMustDrawSomething) {
  set("/nodes/0/name", R"("floor-navmesh")");
  EXPECT_THAT(error(), HasSubstr("nothing is left to draw"));
}

}  // namespace
}  // namespace sightline::test
