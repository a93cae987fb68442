// Where a pack's bytes come from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "sightline/result.hpp"

namespace sightline {

/// Random access to a pack, which need not be a file: an APK's asset or a host's archive will do.
struct PackSource {
  std::string name;  ///< Shown in error messages.
  std::uint64_t size = 0;
  /// Fills `into` from `offset`, or returns false. Several tasks may call it at once.
  std::function<bool(std::uint64_t offset, std::span<std::byte> into)> read;
};

Result<PackSource> file_source(const std::filesystem::path& path);
PackSource memory_source(std::string name, std::vector<std::byte> bytes);

}  // namespace sightline
