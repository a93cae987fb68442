#include "sightline/source.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <memory>
#include <mutex>

#include "base/error.hpp"

namespace sightline {

Result<PackSource> file_source(const std::filesystem::path& path) {
  return guarded([&] {
    struct File {
      std::mutex mutex;
      std::ifstream stream;
    };
    std::error_code problem;
    const std::uint64_t size = std::filesystem::file_size(path, problem);
    if (problem) fail(ErrorCode::io, "{}: {}", path.string(), problem.message());
    // The file stays open, so a bake that replaces it does not disturb a running world.
    auto file = std::make_shared<File>();
    file->stream.open(path, std::ios::binary);
    if (!file->stream) fail(ErrorCode::io, "{}: {}", path.string(), std::generic_category().message(errno));

    return PackSource{path.string(), size, [file](std::uint64_t offset, std::span<std::byte> into) {
                        const std::scoped_lock lock(file->mutex);
                        file->stream.clear();
                        file->stream.seekg(std::streamoff(offset));
                        return !!file->stream.read(reinterpret_cast<char*>(into.data()), std::ssize(into));
                      }};
  });
}

PackSource memory_source(std::string name, std::vector<std::byte> bytes) {
  auto held = std::make_shared<const std::vector<std::byte>>(std::move(bytes));
  return {std::move(name), held->size(), [held](std::uint64_t offset, std::span<std::byte> into) {
            if (offset > held->size() || into.size() > held->size() - offset) return false;
            std::ranges::copy(std::span(*held).subspan(offset, into.size()), into.begin());
            return true;
          }};
}

}  // namespace sightline
