#include "base/range_allocator.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

namespace sightline {
namespace {

TEST(RangeAllocator, TakesTheSmallestGapThatFits) {
  RangeAllocator allocator(100);
  const Range large = *allocator.allocate(30);
  allocator.allocate(1);
  const Range small = *allocator.allocate(10);
  allocator.allocate(1);
  allocator.free(large);
  allocator.free(small);

  EXPECT_EQ(allocator.allocate(8)->first, small.first);
  EXPECT_EQ(allocator.extent(), 42);
  EXPECT_FALSE(allocator.allocate(59));
}

RC_GTEST_PROP(RangeAllocator, RangesNeverOverlapAndAllSpaceComesBack, (const std::vector<std::uint8_t>& steps)) {
  RangeAllocator allocator(1000);
  std::vector<Range> held;
  for (const std::uint8_t step : steps) {
    if (step % 3 == 0 && !held.empty()) {
      std::swap(held[step % held.size()], held.back());
      allocator.free(held.back());
      held.pop_back();
    } else if (const auto range = allocator.allocate(step + 1)) {
      RC_ASSERT(range->end() <= allocator.extent());
      for (const Range other : held) RC_ASSERT(other.end() <= range->first || range->end() <= other.first);
      held.push_back(*range);
    }
  }
  for (const Range range : held) allocator.free(range);
  RC_ASSERT(allocator.used() == 0U);
  RC_ASSERT(allocator.allocate(1000).has_value());
}

}  // namespace
}  // namespace sightline
