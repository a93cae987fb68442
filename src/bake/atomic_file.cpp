#include "bake/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <utility>

#include "base/error.hpp"

namespace sightline::bake {

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)), temporary_(path_) {
  // Renaming over a device or a folder would replace it, not write to it.
  std::error_code unknown;
  if (const auto found = status(path_, unknown); exists(found) && !is_regular_file(found)) {
    fail(ErrorCode::io, "cannot write {}: it is not a regular file", path_.string());
  }
  temporary_ += "." + std::to_string(std::random_device()()) + ".part";
  descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  require(descriptor_ >= 0);
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::uint64_t offset, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), off_t(offset));
    require(written > 0);
    offset += written;
    bytes = bytes.subspan(written);
  }
}

void AtomicFile::sync() { require(fsync(descriptor_) == 0); }

void AtomicFile::commit() {
  require(close(std::exchange(descriptor_, -1)) == 0 && rename(temporary_.c_str(), path_.c_str()) == 0);
  temporary_.clear();
}

void AtomicFile::require(bool succeeded) const {
  if (!succeeded) fail(ErrorCode::io, "cannot write {}: {}", path_.string(), std::generic_category().message(errno));
}

}  // namespace sightline::bake
