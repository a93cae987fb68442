#include "bake/import/marks.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <charconv>

#include "bake/import/mark_names.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

/// The nodes that an animation or a skeleton can move.
std::vector<bool> find_moving_nodes(const Gltf& gltf, Findings& findings) {
  std::vector<bool> moving(gltf["nodes"].size());
  const auto read_channel = [&](Json target) {
    uint64_t node = target["node"].whole(no_index);
    constexpr std::string_view prefix = "/nodes/";
    const std::string_view pointer = target.extension("KHR_animation_pointer")["pointer"].string();
    if (pointer.starts_with(prefix))
      std::from_chars(pointer.data() + prefix.size(), pointer.data() + pointer.size(), node);
    if (node < moving.size()) moving[node] = true;
  };
  for (const Json animation : gltf["animations"].items()) {
    findings.attempt([&] { return label("animation", animation); },
                     [&] {
                       for (const Json channel : animation["channels"].items()) read_channel(channel["target"]);
                     });
  }
  for (const Json skin : gltf["skins"].items()) {
    findings.attempt([&] { return label("skin", skin); },
                     [&] {
                       for (const Json joint : skin["joints"].items())
                         moving[gltf.element("nodes", joint).index()] = true;
                     });
  }
  return moving;
}

/// The marks among the extras of a node or a mesh.
StatedMarks read_extras(std::string_view kind, Json owner, Findings& findings) {
  StatedMarks stated;
  const Json extras = owner["extras"];
  if (!extras.is_object()) return stated;
  for (const Json value : extras.items()) {
    const std::string key = plain_key(value.key());
    std::optional<std::string> problem;
    if (key.starts_with(mark_prefix)) {
      const MarkValue given = value.is_boolean()  ? MarkValue(value.boolean())
                              : value.is_number() ? MarkValue(value.number())
                                                  : MarkValue(std::string(value.is_string() ? value.string() : ""));
      problem = stated.set(std::string_view(key).substr(mark_prefix.size()), given);
    } else if (key.starts_with('s') && !suggestion(key.substr(0, mark_prefix.size()), {&mark_prefix, 1}).empty()) {
      problem = std::format("marks start with {}", mark_prefix);
    }
    if (problem) findings.warn(label(kind, owner), std::format("{} is ignored: {}", printable(value.key()), *problem));
  }
  return stated;
}

class Rules {
 public:
  explicit Rules(std::span<const MarkRule> rules) {
    for (const MarkRule& rule : rules) {
      Rule& checked = rules_.emplace_back(rule.match);
      for (const auto& [name, value] : rule.marks) {
        const auto problem = checked.marks.set(name, value);
        if (problem) fail(ErrorCode::invalid_argument, "the rule for \"{}\": {}", printable(rule.match), *problem);
      }
    }
  }

  void apply(const std::string& node_name, StatedMarks& stated) {
    for (Rule& rule : rules_) {
      if (rule.match != node_name && fnmatch(rule.match.c_str(), node_name.c_str(), 0) != 0) continue;
      stated.override_with(rule.marks);
      rule.used = true;
    }
  }

  void warn_of_unused(Findings& findings) const {
    for (const Rule& rule : rules_) {
      if (!rule.used)
        findings.warn(std::format("the rule for \"{}\"", printable(rule.match)), "matches no node's name");
    }
  }

 private:
  struct Rule {
    std::string match;
    StatedMarks marks;
    bool used = false;
  };

  std::vector<Rule> rules_;
};

Marks resolve(const StatedMarks& stated) {
  Marks marks{.dynamic = stated.is_on(Mark::dynamic),
              .excluded = stated.is_on(Mark::exclude),
              .occluder = stated.is_on(Mark::occluder),
              .billboard = stated.is_on(Mark::billboard),
              .sways = stated.is_on(Mark::sway),
              .lod = stated.is_on(Mark::lod, true),
              .cast_shadow = stated.is_on(Mark::cast_shadow, true),
              .navmesh = stated.is_on(Mark::navmesh),
              .view_volume = stated.is_on(Mark::view_volume),
              .collider = stated.is_on(Mark::collider)};
  marks.drawn = !marks.navmesh && !marks.view_volume && !stated.is_on(Mark::streaming_volume) &&
                !stated.is_only(Mark::collider) && !stated.is_only(Mark::occluder);
  if (stated.is_on(Mark::impostor)) marks.impostor_distance_m = stated.number(Mark::impostor_distance);
  return marks;
}

/// Numbers the groups that siblings form by their names, and each group's levels from 0.
void find_lod_groups(const Hierarchy& tree, std::vector<Node>& nodes) {
  // Copies of a model may share their names: the nth of each level then belong together.
  std::map<std::pair<uint32_t, std::string>, std::map<uint32_t, std::vector<uint32_t>>> models;
  for (const uint32_t node : tree.order) {
    std::optional<LodName> name = tree.in_scene[node] ? parse_lod_name(nodes[node].name) : std::nullopt;
    if (name) models[{tree.parents[node], std::move(name->model)}][name->level].push_back(node);
  }
  for (const auto& [model, levels] : models) {
    if (levels.size() < 2) continue;
    const std::vector<uint32_t>& finest = levels.begin()->second;
    const bool are_copies =
        std::ranges::all_of(levels, [&](const auto& level) { return level.second.size() == finest.size(); });
    uint32_t rank = 0;
    for (const auto& [level, members] : levels) {
      for (size_t i = 0; i < members.size(); ++i) {
        nodes[members[i]].marks.lod_group = finest[are_copies ? i : 0];
        nodes[members[i]].marks.lod_level = rank;
      }
      ++rank;
    }
  }
}

/// Descendants join the outermost group. Of a group inside another, only the finest level is kept.
void inherit_lod_groups(Hierarchy& tree, std::vector<Node>& nodes) {
  for (const uint32_t node : tree.order) {
    const uint32_t parent = tree.parents[node];
    if (parent == no_index || nodes[parent].marks.lod_group == no_index) continue;
    Marks& marks = nodes[node].marks;
    if (marks.lod_level > 0 || !tree.in_scene[parent]) tree.in_scene[node] = false;
    marks.lod_group = nodes[parent].marks.lod_group;
    marks.lod_level = nodes[parent].marks.lod_level;
  }
}

class MarkReader {
 public:
  MarkReader(const Gltf& gltf, std::span<const MarkRule> rules, Findings& findings)
      : gltf_(gltf), findings_(findings), rules_(rules), moving_(find_moving_nodes(gltf, findings)) {}

  /// What a node hands on to its children.
  struct Legacy {
    StatedMarks stated;
    bool moving = false;
    bool left_out = false;
    std::optional<float> impostor_distance_m;
  };

  /// Sets the node's marks, and turns its parent's legacy into its own.
  void read(Json json, Node& node, Legacy& legacy) {
    StatedMarks keyed = read_extras("node", json, findings_);
    rules_.apply(node.name, keyed);
    if (legacy.left_out) return;

    const Json mesh = json["mesh"] ? gltf_.element("meshes", json["mesh"]) : Json();
    StatedMarks stated = legacy.stated;
    stated.set_from_name(node.name);
    if (mesh) stated.override_with(marks_of(mesh));
    stated.override_with(keyed);
    // As in Godot, the ending of a mesh's name says nothing of what is attached to it. A group's speaks for all in it.
    if (!mesh) legacy.stated = stated;
    legacy.stated.override_with(keyed);

    legacy.left_out =
        !stated.is_on(Mark::import, true) || !json.extension("KHR_node_visibility")["visible"].boolean(true);
    legacy.moving |= moving_[json.index()];
    node.marks = resolve(stated);
    node.marks.dynamic |= legacy.moving || json["skin"] || mesh["primitives"].at(0)["targets"].size() > 0;
    // The outermost model that turns into an impostor takes all its parts with it.
    if (legacy.impostor_distance_m) node.marks.impostor_distance_m = legacy.impostor_distance_m;
    legacy.impostor_distance_m = node.marks.impostor_distance_m;
  }

  void finish() const { rules_.warn_of_unused(findings_); }

 private:
  const StatedMarks& marks_of(Json mesh) {
    const auto [entry, is_new] = mesh_marks_.try_emplace(mesh["extras"] ? mesh.index() : no_index);
    if (is_new) entry->second = read_extras("mesh", mesh, findings_);
    return entry->second;
  }

  const Gltf& gltf_;
  Findings& findings_;
  Rules rules_;
  std::vector<bool> moving_;
  std::map<uint32_t, StatedMarks> mesh_marks_;
};

}  // namespace

void read_marks(const Gltf& gltf, std::span<const MarkRule> rules, Hierarchy& tree, std::vector<Node>& nodes,
                Findings& findings) {
  MarkReader reader(gltf, rules, findings);
  std::vector<std::unique_ptr<MarkReader::Legacy>> legacies(nodes.size());  // Of the nodes that have children.
  const Json list = gltf["nodes"];
  for (const uint32_t node : tree.order) {
    if (!tree.in_scene[node]) continue;
    const uint32_t parent = tree.parents[node];
    MarkReader::Legacy legacy = parent != no_index && legacies[parent] ? *legacies[parent] : MarkReader::Legacy();
    const bool readable = findings.attempt([&] { return label("node", list.at(node)); },
                                           [&] { reader.read(list.at(node), nodes[node], legacy); });
    tree.in_scene[node] = readable && !legacy.left_out;
    if (!nodes[node].children.empty()) legacies[node] = std::make_unique<MarkReader::Legacy>(legacy);
  }
  reader.finish();
  find_lod_groups(tree, nodes);
  inherit_lod_groups(tree, nodes);
}

}  // namespace sightline::bake
