#include "bake/import/files.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>

#include "bake/import/findings.hpp"
#include "bake/import/limits.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

namespace fs = std::filesystem;

Bytes decode_base64(std::string_view text) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::array<int, 256> digits{};
  digits.fill(-1);
  for (int i = 0; i < 64; ++i) digits[std::uint8_t(alphabet[i])] = i;

  Bytes bytes;
  bytes.reserve(text.size() / 4 * 3);
  unsigned bits = 0;
  int bit_count = 0;
  for (const char letter : text) {
    if (const int digit = digits[std::uint8_t(letter)]; digit >= 0) {
      bits = bits << 6 | digit;
      bit_count += 6;
      if (bit_count < 8) continue;
      bit_count -= 8;
      bytes.push_back(std::byte(bits >> bit_count));
    } else if (std::string_view("= \r\n").find(letter) == std::string_view::npos) {
      fail(ErrorCode::invalid_input, "a data URI is not valid base64");
    }
  }
  return bytes;
}

std::string decode_percents(std::string_view uri) {
  std::string text;
  for (size_t i = 0; i < uri.size(); ++i) {
    std::uint8_t code = 0;
    const bool escape =
        uri[i] == '%' && i + 2 < uri.size() && std::from_chars(&uri[i + 1], &uri[i] + 3, code, 16).ptr == &uri[i] + 3;
    text += escape ? char(code) : uri[i];
    if (escape) i += 2;
  }
  return text;
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace

Bytes read_regular_file(const fs::path& path, std::uint64_t max_bytes) {
  std::error_code error;
  const fs::file_status found = status(path, error);
  if (error) fail(ErrorCode::io, "{}", error.message());
  if (!is_regular_file(found)) fail(ErrorCode::io, "it is not a regular file");
  std::ifstream file(path, std::ios::binary);
  if (!file) fail(ErrorCode::io, "{}", std::generic_category().message(errno));
  const std::uintmax_t size = file_size(path, error);
  if (size > max_bytes) fail(ErrorCode::limit, "it is larger than the limit of {} MiB", max_bytes >> 20);
  Bytes bytes(size);
  if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) fail(ErrorCode::io, "it cannot be read");
  return bytes;
}

fs::path follow_in_any_case(fs::path path, const fs::path& relative) {
  for (const fs::path& part : relative) {
    std::vector<fs::path> matches;
    if (std::error_code unreadable; !exists(path / part, unreadable)) {
      for (const auto& entry : fs::directory_iterator(path.empty() ? "." : path, unreadable)) {
        if (lower_case(entry.path().filename().string()) == lower_case(part.string())) matches.push_back(entry);
      }
    }
    path = matches.size() == 1 ? matches.front() : path / part;
  }
  return path;
}

void check_not_utf16(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    fail(ErrorCode::invalid_input, "it is UTF-16 text; save it as UTF-8");
  }
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? char(letter - 'A' + 'a') : letter;
  return lower;
}

ProjectFiles::ProjectFiles(const fs::path& level, const fs::path& project_folder)
    : level_folder_(canonical(absolute(level).parent_path())) {
  std::error_code error;
  project_folder_ = project_folder.empty() ? level_folder_ : canonical(project_folder, error);
  if (error) fail(ErrorCode::invalid_argument, "project_folder {}: {}", project_folder.string(), error.message());
}

Bytes ProjectFiles::read(std::string_view uri) const {
  if (lower_case(uri.substr(0, 5)) == "data:") {
    const size_t comma = uri.find(',');
    if (comma == std::string_view::npos || !uri.substr(0, comma).ends_with(";base64")) {
      fail(ErrorCode::invalid_input, "a data URI is not base64");
    }
    return decode_base64(uri.substr(comma + 1));
  }
  try {
    return read_regular_file(locate(uri), limits::file_bytes);
  } catch (const Error& error) {
    fail(error.code(), "cannot read \"{}\": {}", printable(uri), error.what());
  }
}

fs::path ProjectFiles::locate(std::string_view uri) const {
  if (uri.find("://") != std::string_view::npos) {
    fail(ErrorCode::invalid_input, "URLs are never opened; put the file beside the level and use a relative path");
  }
  std::string name = decode_percents(uri);
  if (name.size() > 4096 || name.find('\0') != std::string::npos) fail(ErrorCode::invalid_input, "it is not a path");
  std::ranges::replace(name, '\\', '/');

  std::error_code error;
  // Some exporters write a file's name as it is, with any percent signs unescaped.
  const fs::path spelt =
      exists(level_folder_ / uri, error) ? level_folder_ / uri : follow_in_any_case(level_folder_, name);
  const fs::path path = weakly_canonical(spelt, error);
  if (error) fail(ErrorCode::io, "{}", error.message());
  if (!is_inside(path, level_folder_) && !is_inside(path, project_folder_)) {
    fail(ErrorCode::invalid_input,
         "it is outside the project's folder; widen that with project_folder in level.toml or --project-folder");
  }
  // A path with a missing part is not fully resolved, and could still lead through a link.
  if (!exists(spelt, error)) fail(ErrorCode::io, "there is no such file");
  return path;
}

}  // namespace sightline::bake
