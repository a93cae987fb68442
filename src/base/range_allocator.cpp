#include "base/range_allocator.hpp"

namespace sightline {

RangeAllocator::RangeAllocator(std::uint32_t capacity) : capacity_(capacity) { insert_gap({0, capacity}); }

std::optional<Range> RangeAllocator::allocate(std::uint32_t count) {
  if (count == 0) return Range{};
  const auto best = count_and_first_.lower_bound({count, 0});
  if (best == count_and_first_.end()) return std::nullopt;
  const Range gap{best->second, best->first};
  erase_gap(gap);
  insert_gap({gap.first + count, gap.count - count});
  used_ += count;
  return Range{gap.first, count};
}

void RangeAllocator::free(Range range) {
  if (range.count == 0) return;
  used_ -= range.count;
  if (const auto after = count_by_first_.find(range.end()); after != count_by_first_.end()) {
    range.count += after->second;
    erase_gap({after->first, after->second});
  }
  if (const auto after = count_by_first_.lower_bound(range.first); after != count_by_first_.begin()) {
    const Range before{std::prev(after)->first, std::prev(after)->second};
    if (before.end() == range.first) {
      erase_gap(before);
      range = {before.first, before.count + range.count};
    }
  }
  insert_gap(range);
}

std::uint32_t RangeAllocator::extent() const {
  if (count_by_first_.empty()) return capacity_;
  const auto [first, count] = *count_by_first_.rbegin();
  return first + count == capacity_ ? first : capacity_;
}

void RangeAllocator::insert_gap(Range gap) {
  if (gap.count == 0) return;
  count_by_first_.emplace(gap.first, gap.count);
  count_and_first_.emplace(gap.count, gap.first);
}

void RangeAllocator::erase_gap(Range gap) {
  count_by_first_.erase(gap.first);
  count_and_first_.erase({gap.count, gap.first});
}

}  // namespace sightline
