#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace sightline::bake {

/// A file that appears under its name only when it is complete. Until then an earlier one stays as it was.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  /// Removes what was written, unless it was committed.
  ~AtomicFile();

  void write(std::uint64_t offset, std::span<const std::byte> bytes);
  /// Waits until the bytes are on the disk, so that a power cut after commit() cannot leave a torn file.
  void sync();
  void commit();

 private:
  void require(bool succeeded) const;

  std::filesystem::path path_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

}  // namespace sightline::bake
