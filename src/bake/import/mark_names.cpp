#include "bake/import/mark_names.hpp"

#include <algorithm>
#include <charconv>
#include <format>

#include "bake/import/files.hpp"
#include "bake/import/findings.hpp"
#include "bake/import/limits.hpp"

namespace sightline::bake {
namespace {

/// In the order of Mark.
constexpr std::array<std::string_view, size_t(Mark::count)> mark_names{
    "billboard",      "cast_shadow",       "chunk",  "collider", "dynamic", "exclude",  "impostor",
    "impostor_blend", "impostor_distance", "import", "lod",      "navmesh", "occluder", "streaming_volume",
    "sway",           "view_volume"};

/// Custom properties are often typed as text, whatever they hold.
std::optional<double> as_number(const MarkValue& value) {
  if (const bool* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  if (const double* number = std::get_if<double>(&value)) return *number;
  const std::string text = lower_case(std::get<std::string>(value));
  if (text == "true" || text == "false") return text == "true" ? 1 : 0;
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string plain_key(std::string_view key) {
  key = key.substr(0, key.find_last_not_of(' ') + 1);
  std::string plain = lower_case(key.substr(std::min(key.find_first_not_of(' '), key.size())));
  std::ranges::replace_if(plain, [](char letter) { return letter == '-' || letter == ' '; }, '_');
  return plain;
}

std::optional<std::string> StatedMarks::set(std::string_view name, const MarkValue& value) {
  const auto mark = Mark(std::ranges::find(mark_names, name) - mark_names.begin());
  if (mark == Mark::count) return std::format("{} is not a mark{}", printable(name), suggestion(name, mark_names));
  std::optional<float>& stated = values_[size_t(mark)];
  const std::optional<double> number = as_number(value);
  const std::string* text = std::get_if<std::string>(&value);

  if (mark == Mark::impostor_distance || mark == Mark::impostor_blend) {
    const bool is_distance = number && std::abs(*number) <= limits::coordinate && !std::holds_alternative<bool>(value);
    if (!is_distance) return std::format("{} must be a number of metres", name);
    stated = float(std::max(*number, 0.0));
  } else if (mark == Mark::chunk || mark == Mark::streaming_volume) {
    stated = number == 0 ? 0 : 1;  // Their values name chunks.
  } else if (number == 0 || number == 1) {
    stated = float(*number);
  } else if (mark == Mark::collider || mark == Mark::occluder) {
    if (text == nullptr || lower_case(*text) != "only") return std::format("{} must be true, false or \"only\"", name);
    stated = only;
  } else {
    return std::format("{} must be true or false", name);
  }
  return std::nullopt;
}

void StatedMarks::set_from_name(std::string_view node_name) {
  struct Ending {
    std::string_view word;
    Mark mark;
    float value;
  };
  static constexpr std::array<Ending, 8> endings{{
      {"navmesh", Mark::navmesh, 1},
      {"occ", Mark::occluder, 1},
      {"occonly", Mark::occluder, only},
      {"col", Mark::collider, 1},
      {"convcol", Mark::collider, 1},
      {"colonly", Mark::collider, only},
      {"convcolonly", Mark::collider, only},
      {"noimp", Mark::import, 0},
  }};
  // Godot looks past the numbers that editors add to the name of a copy.
  const std::string_view rest = node_name.substr(0, node_name.find_last_not_of("0123456789._ ") + 1);
  const size_t separator = rest.find_last_of("-_$");
  if (separator == std::string_view::npos) return;
  const auto* ending = std::ranges::find(endings, lower_case(rest.substr(separator + 1)), &Ending::word);
  if (ending != endings.end()) values_[size_t(ending->mark)] = ending->value;
}

void StatedMarks::override_with(const StatedMarks& other) {
  for (size_t mark = 0; mark < values_.size(); ++mark) {
    if (other.values_[mark]) values_[mark] = other.values_[mark];
  }
}

std::optional<LodName> parse_lod_name(std::string_view node_name) {
  const std::string name = lower_case(node_name);
  const size_t tag = name.rfind("_lod");
  if (tag == std::string::npos) return std::nullopt;
  LodName result{name.substr(0, tag)};
  const auto [end, error] = std::from_chars(name.data() + tag + 4, name.data() + name.size(), result.level);
  const std::string_view copy_number(end, name.data() + name.size());
  if (error != std::errc() || copy_number.find_first_not_of("0123456789._ ()") != std::string::npos)
    return std::nullopt;
  result.model += copy_number;
  return result;
}

}  // namespace sightline::bake
