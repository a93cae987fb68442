// The only way in which a level reaches the disk.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sightline::bake {

using Bytes = std::vector<std::byte>;

/// Reads a regular file whole. An error gives the cause alone, for the caller to name the file.
Bytes read_regular_file(const std::filesystem::path& path, std::uint64_t max_bytes);

/// Follows `relative` as Windows and macOS do, where the letter case of a name does not matter.
std::filesystem::path follow_in_any_case(std::filesystem::path path, const std::filesystem::path& relative);

/// Throws for text that starts with the byte-order mark of UTF-16.
void check_not_utf16(std::string_view text);

/// Changes ASCII letters only.
std::string lower_case(std::string_view text);

/// The files that a level may refer to.
class ProjectFiles {
 public:
  /// The level's own folder is always allowed. `project_folder` may be empty.
  ProjectFiles(const std::filesystem::path& level, const std::filesystem::path& project_folder);

  /// The contents of a data URI, or of a file that lies in the project once all links are followed.
  Bytes read(std::string_view uri) const;

 private:
  std::filesystem::path locate(std::string_view uri) const;

  std::filesystem::path level_folder_;
  std::filesystem::path project_folder_;
};

}  // namespace sightline::bake
