#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

namespace sightline {

struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::uint32_t end() const { return first + count; }
  bool contains(std::uint32_t index) const { return index - first < count; }
  bool operator==(const Range&) const = default;
};

/// Hands out ranges of [0, capacity) by best fit, and joins freed neighbours. Each call takes logarithmic time.
class RangeAllocator {
 public:
  explicit RangeAllocator(std::uint32_t capacity);

  std::optional<Range> allocate(std::uint32_t count);
  void free(Range range);

  std::uint32_t capacity() const { return capacity_; }
  std::uint32_t used() const { return used_; }
  /// One past the highest element in use.
  std::uint32_t extent() const;

 private:
  void insert_gap(Range gap);
  void erase_gap(Range gap);

  std::uint32_t capacity_;
  std::uint32_t used_ = 0;
  std::map<std::uint32_t, std::uint32_t> count_by_first_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> count_and_first_;
};

}  // namespace sightline
