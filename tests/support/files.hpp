#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace sightline::test {

/// A new, empty folder that is removed with all that is in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// A path in the folder of third-party assets; none when that folder is absent, and the test should be skipped.
std::optional<std::filesystem::path> asset(const std::filesystem::path& name);

}  // namespace sightline::test
