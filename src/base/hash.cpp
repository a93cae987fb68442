#include "base/hash.hpp"

#include <xxhash.h>

#include <array>

namespace sightline {

std::uint64_t checksum(std::span<const std::byte> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

Hash extend(Hash hash, std::span<const std::byte> bytes) {
  const XXH128_hash_t part = XXH3_128bits(bytes.data(), bytes.size());
  const std::array<std::uint64_t, 4> both{hash.low, hash.high, part.low64, part.high64};
  const XXH128_hash_t joined = XXH3_128bits(both.data(), sizeof both);
  return {joined.low64, joined.high64};
}

}  // namespace sightline
