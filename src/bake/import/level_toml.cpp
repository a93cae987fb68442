// Reads level.toml.

#include <toml++/toml.h>
#include <algorithm>

#include "bake/import/files.hpp"
#include "bake/import/findings.hpp"
#include "bake/import/mark_names.hpp"
#include "bake/settings.hpp"
#include "base/error.hpp"

namespace sightline {
namespace bake {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t max_file_bytes = 1 << 20;
constexpr int max_dots = 10'000;

class SettingsReader {
 public:
  explicit SettingsReader(fs::path path) : path_(std::move(path)) {}

  BakeSettings read() && {
    const toml::table document = parse();
    const std::vector<Setting> table = settings_table(settings_);
    std::vector<std::string_view> keys{"rule"};
    for (const Setting& setting : table) keys.push_back(setting.key);

    std::set<std::string> seen;
    for (const auto& [key, value] : document) {
      const std::string name = plain_key(key);
      if (!seen.insert(name).second) reject(key, std::format("{} is set twice", name));
      if (name == "rule") {
        read_rules(value);
      } else if (const auto row = std::ranges::find(table, name, &Setting::key); row != table.end()) {
        std::visit([&](auto* field) { read_field(*row, value, *field); }, row->field);
        if (const auto problem = range_problem(*row)) reject(value, *problem);
      } else if (value.is_table()) {
        reject(key, std::format("unknown section [{}]; settings stand at the top, in no section", printable(key)));
      } else {
        reject(key, std::format("unknown setting {}{}", printable(key), suggestion(name, keys)));
      }
    }
    return std::move(settings_);
  }

 private:
  toml::table parse() const try {
    const Bytes bytes = read_regular_file(path_, max_file_bytes);
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    check_not_utf16(text);
    // toml++ limits the nesting of brackets, but recurses once for each part of a dotted key.
    if (std::ranges::count(text, '.') > max_dots) fail(ErrorCode::limit, "it has more than {} full stops", max_dots);
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    reject(error, printable(error.description()));
  } catch (const Error& error) {
    fail(error.code(), "{}: {}", path_.string(), error.what());
  }

  template <class T>
  void read_field(const Setting& setting, const toml::node& value, T& field) const {
    if constexpr (std::is_same_v<T, fs::path>) {
      std::optional<std::string> text = value.value<std::string>();
      if (!text) reject(value, std::format("{} must be a path in quotes", setting.key));
      std::ranges::replace(*text, '\\', '/');
      if (!text->empty()) field = path_.parent_path() / *text;
    } else if constexpr (std::is_same_v<T, bool>) {
      const auto number = value.value<std::int64_t>();
      if (number != 0 && number != 1) reject(value, std::format("{} must be true or false", setting.key));
      field = number == 1;
    } else {
      const std::optional<T> number = value.is_number() ? value.value<T>() : std::nullopt;
      if (!number) {
        reject(value, std::format("{} must be a {}number from {} to {}, without quotes", setting.key,
                                  std::is_integral_v<T> ? "whole " : "", setting.min, setting.max));
      }
      field = *number;
    }
  }

  void read_rules(const toml::node& list) {
    if (!list.is_array()) reject(list, "each rule starts with [[rule]], in double brackets");
    for (const toml::node& entry : *list.as_array()) {
      if (!entry.is_table()) reject(entry, "each rule starts with [[rule]]");
      MarkRule& rule = settings_.import.rules.emplace_back();
      for (const auto& [key, value] : *entry.as_table()) read_rule_line(key, value, rule);
      if (rule.match.empty()) reject(entry, "this rule needs a pattern in quotes, such as match = \"Door*\"");
      if (rule.marks.empty()) reject(entry, "this rule sets no mark");
    }
  }

  void read_rule_line(const toml::key& key, const toml::node& value, MarkRule& rule) {
    std::string name = plain_key(key);
    if (name == "match") {
      rule.match = value.value_or("");
      return;
    }
    if (std::ranges::count(settings_table(settings_), name, &Setting::key) > 0) {
      reject(key, std::format("{} is a setting; move it above the first [[rule]]", name));
    }
    if (name.starts_with(mark_prefix)) name.erase(0, mark_prefix.size());
    const MarkValue given = value.is_boolean()  ? MarkValue(value.value_or(false))
                            : value.is_number() ? MarkValue(value.value_or(0.0))
                                                : MarkValue(std::string(value.value_or("")));
    if (const auto problem = StatedMarks().set(name, given)) reject(key, *problem);
    if (!rule.marks.emplace(name, given).second) reject(key, std::format("{} is set twice", name));
  }

  template <class Located>
  [[noreturn]] void reject(const Located& place, std::string_view problem) const {
    fail(ErrorCode::invalid_input, "{}:{}: {}", path_.string(), place.source().begin.line, problem);
  }

  fs::path path_;
  BakeSettings settings_;
};

}  // namespace
}  // namespace bake

Result<BakeSettings> read_level_settings(const std::filesystem::path& level) {
  return guarded([&] {
    const std::filesystem::path path = bake::follow_in_any_case(level.parent_path(), "level.toml");
    std::error_code unknown;
    return exists(symlink_status(path, unknown)) ? bake::SettingsReader(path).read() : BakeSettings();
  });
}

}  // namespace sightline
