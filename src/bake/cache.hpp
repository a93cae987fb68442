// Results of earlier bakes, addressed by a hash of everything that they depend on.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "base/hash.hpp"

namespace sightline::bake {

/// A folder that several threads, processes and machines may use at once. A bake gives the same pack without it,
/// so an entry that is missing, damaged or cannot be written is only a miss.
class Cache {
 public:
  /// With an empty path nothing is kept.
  explicit Cache(std::filesystem::path folder, std::uint64_t limit_bytes = UINT64_MAX)
      : folder_(std::move(folder)), limit_bytes_(limit_bytes) {}

  bool enabled() const { return !folder_.empty(); }
  /// A key need not cover the baker's code: each build of it sees only its own entries.
  std::optional<std::vector<std::byte>> find(Hash key) const;
  void store(Hash key, std::span<const std::byte> bytes) const;

  /// If the entries exceed the limit, removes those used least recently. Other files are never touched.
  void trim() const;

 private:
  std::filesystem::path path_of(Hash key) const;

  std::filesystem::path folder_;
  std::uint64_t limit_bytes_;
};

}  // namespace sightline::bake
