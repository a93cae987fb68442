#include "world/table.hpp"

#include <bit>
#include <utility>

namespace sightline::world {

void ChangedRows::add(Range rows) {
  for (uint32_t row = rows.first; row < rows.end();) {
    const uint32_t count = std::min(64 - row % 64, rows.end() - row);
    add_bits(row / 64, ~uint64_t{0} >> (64 - count) << (row % 64));
    row += count;
  }
}

void ChangedRows::drain(const std::function<void(Range)>& visit) {
  // Copying a few rows that have not changed costs less than starting another copy.
  constexpr uint32_t bridged_rows = 8;

  std::ranges::sort(marked_words_);
  Range open;
  for (const uint32_t word : marked_words_) {
    for (uint64_t bits = std::exchange(words_[word], 0); bits != 0;) {
      const int start = std::countr_zero(bits);
      const int count = std::countr_one(bits >> start);
      bits &= bits + (uint64_t{1} << start);
      const uint32_t first = word * 64 + start;
      if (open.count == 0 || first > open.end() + bridged_rows) {
        if (open.count > 0) visit(open);
        open.first = first;
      }
      open.count = first + count - open.first;
    }
  }
  if (open.count > 0) visit(open);
  marked_words_.clear();
}

}  // namespace sightline::world
