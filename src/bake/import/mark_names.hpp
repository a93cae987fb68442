// How marks are spelt: as keys with values, and as the endings of names.
#pragma once

#include <array>
#include <optional>

#include "sightline/bake.hpp"

namespace sightline::bake {

inline constexpr std::string_view mark_prefix = "sightline_";

enum class Mark {
  billboard,
  cast_shadow,
  chunk,
  collider,
  dynamic,
  exclude,
  impostor,
  impostor_blend,
  impostor_distance,
  import,
  lod,
  navmesh,
  occluder,
  streaming_volume,
  sway,
  view_volume,
  count,
};

/// In lower case, with underscores for dashes and spaces, and without spaces at its ends.
std::string plain_key(std::string_view key);

/// The marks that someone has given a value.
class StatedMarks {
 public:
  /// Returns why not, if the name is unknown or the value does not suit it.
  std::optional<std::string> set(std::string_view name, const MarkValue& value);
  /// Reads Godot's endings, such as `-colonly`.
  void set_from_name(std::string_view node_name);
  void override_with(const StatedMarks& other);

  float number(Mark mark) const { return values_[size_t(mark)].value_or(0); }
  bool is_on(Mark mark, bool fallback = false) const { return values_[size_t(mark)] ? number(mark) != 0 : fallback; }
  /// For a collider or an occluder that is not drawn.
  bool is_only(Mark mark) const { return number(mark) == only; }

 private:
  static constexpr float only = 2;

  std::array<std::optional<float>, size_t(Mark::count)> values_;
};

/// `Tree_LOD1.002` is level 1 of the model `tree.002`.
struct LodName {
  std::string model;
  std::uint32_t level = 0;
};

std::optional<LodName> parse_lod_name(std::string_view node_name);

}  // namespace sightline::bake
