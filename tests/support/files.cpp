#include "support/files.hpp"

#include <fstream>
#include <random>
#include <sstream>

namespace sightline::test {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder()
    : path_(fs::temp_directory_path() / ("sightline-test-" + std::to_string(std::random_device()()))) {
  fs::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string read_file(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

void write_file(const fs::path& path, std::string_view bytes) { std::ofstream(path, std::ios::binary) << bytes; }

std::optional<fs::path> asset(const fs::path& name) {
  if (!fs::is_directory(TEST_ASSETS)) return std::nullopt;
  return TEST_ASSETS / name;
}

}  // namespace sightline::test
