#include "bake/import/findings.hpp"

#include <flatbuffers/util.h>

#include <algorithm>
#include <format>
#include <numeric>
#include <ranges>

namespace sightline::bake {
namespace {

constexpr size_t longest_quote = 200;
constexpr size_t places_named = 3;
constexpr size_t problems_listed = 50;

/// Levenshtein's.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

}  // namespace

std::string printable(std::string_view text) {
  const std::string head(text.substr(0, longest_quote));
  std::string result;
  for (const char* next = head.data(); next < head.data() + head.size();) {
    const char* end = next;
    const int code = flatbuffers::FromUTF8(&end);
    const bool plain = code >= ' ' && (code < 0x7f || code > 0x9f);
    result += plain ? std::string_view(next, end) : "?";
    next = plain ? end : next + 1;
  }
  return text.size() > head.size() ? result + "..." : result;
}

std::string label(std::string_view kind, size_t index, std::string_view name) {
  return name.empty() ? std::format("{} {}", kind, index) : std::format("{} {} \"{}\"", kind, index, printable(name));
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  const auto distance = [&](std::string_view candidate) {
    return edit_distance(word.substr(0, longest_quote), candidate);
  };
  const std::string_view nearest = std::ranges::min(known, {}, distance);
  return distance(nearest) <= (nearest.size() + 2) / 4 ? std::format("; did you mean {}?", nearest) : "";
}

void Findings::Places::add(const std::string& place) {
  ++count;
  first.insert(place);
  if (first.size() > places_named) first.erase(std::prev(first.end()));
}

std::string Findings::Places::describe(const std::string& problem) const {
  std::string text;
  for (const std::string& place : first) text += (text.empty() ? "" : ", ") + place;
  if (first.size() == places_named && count > places_named) text += std::format(" and {} more", count - places_named);
  return text.empty() ? problem : text + ": " + problem;
}

void Findings::warn(const std::string& place, const std::string& problem) {
  const std::scoped_lock lock(mutex_);
  warnings_[problem].add(place);
}

void Findings::add_error(const std::string& place, const Error& error) {
  const std::scoped_lock lock(mutex_);
  Places& places = errors_[error.what()];
  places.add(place);
  places.code = error.code();
}

void Findings::report_warnings(std::string_view file, Context& context) const {
  for (const auto& [problem, places] : warnings_ | std::views::take(problems_listed)) {
    context.warn(std::format("{}: {}", file, places.describe(problem)));
  }
  if (warnings_.size() > problems_listed) {
    context.warn(std::format("{}: {} more warnings", file, warnings_.size() - problems_listed));
  }
}

void Findings::throw_errors() const {
  if (errors_.empty()) return;
  std::string message;
  for (const auto& [cause, places] : errors_ | std::views::take(problems_listed)) {
    const bool is_first = message.empty();
    message += (is_first ? "" : "\n  ") + places.describe(cause);
    if (is_first && errors_.size() > 1) message += std::format(" (the first of {} problems)", errors_.size());
  }
  if (errors_.size() > problems_listed) message += std::format("\n  and {} more", errors_.size() - problems_listed);
  throw Error(errors_.begin()->second.code, message);
}

}  // namespace sightline::bake
