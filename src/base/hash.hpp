// Checksums and content keys, both from XXH3.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

namespace sightline {

std::uint64_t checksum(std::span<const std::byte> bytes);

/// 128 bits that stand for some content.
struct Hash {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  auto operator<=>(const Hash&) const = default;
};

Hash extend(Hash hash, std::span<const std::byte> bytes);

/// The hash of some values and of contiguous ranges of values, none of which may hold padding or pointers.
template <class... Parts>
Hash hash_of(const Parts&... parts) {
  Hash hash;
  const auto add = [&]<class Part>(const Part& part) {
    if constexpr (std::ranges::contiguous_range<Part>) {
      static_assert(std::is_trivially_copyable_v<std::ranges::range_value_t<Part>>);
      hash = extend(hash, std::as_bytes(std::span(part)));
    } else {
      static_assert(std::is_trivially_copyable_v<Part>);
      hash = extend(hash, std::as_bytes(std::span(&part, 1)));
    }
  };
  (add(parts), ...);
  return hash;
}

}  // namespace sightline

template <>
struct std::hash<sightline::Hash> {
  std::size_t operator()(const sightline::Hash& value) const noexcept { return value.low; }
};
