#include "bake/cache.hpp"

#include <cstring>
#include <fstream>

#include "bake/atomic_file.hpp"
#include "base/error.hpp"

namespace sightline::bake {

// An entry is a checksum followed by the bytes.

std::optional<std::vector<std::byte>> Cache::find(Hash key) const {
  if (!enabled()) return std::nullopt;
  const std::filesystem::path path = path_of(key);
  std::error_code missing;
  const std::uintmax_t size = file_size(path, missing);
  std::uint64_t expected = 0;
  if (missing || size < sizeof expected) return std::nullopt;

  std::vector<std::byte> bytes(size - sizeof expected);
  std::ifstream file(path, std::ios::binary);
  file.read(reinterpret_cast<char*>(&expected), sizeof expected);
  file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  if (!file || checksum(bytes) != expected) return std::nullopt;
  return bytes;
}

void Cache::store(Hash key, std::span<const std::byte> bytes) const {
  if (!enabled()) return;
  (void)guarded([&] {
    const std::filesystem::path path = path_of(key);
    create_directories(path.parent_path());
    const std::uint64_t sum = checksum(bytes);
    AtomicFile file(path);
    file.write(0, std::as_bytes(std::span(&sum, 1)));
    file.write(sizeof sum, bytes);
    file.commit();
  });
}

std::filesystem::path Cache::path_of(Hash key) const {
  const std::string name = std::format("{:016x}{:016x}", key.high, key.low);
  return folder_ / name.substr(0, 2) / name.substr(2);
}

}  // namespace sightline::bake
