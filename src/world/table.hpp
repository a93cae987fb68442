// A table that the GPU keeps a copy of. It remembers which rows have changed since they were last copied.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "base/error.hpp"
#include "base/math.hpp"
#include "base/range_allocator.hpp"

namespace sightline::world {

class ChangedRows {
 public:
  void add(uint32_t row) { add_bits(row / 64, uint64_t{1} << (row % 64)); }
  void add(Range rows);

  /// Visits ranges that hold all the changed rows, in order, and forgets them. Near changes share a range.
  void drain(const std::function<void(Range)>& visit);

 private:
  void add_bits(uint32_t word, uint64_t bits) {
    if (word >= words_.size()) words_.resize(word + 1);
    if (words_[word] == 0) marked_words_.push_back(word);
    words_[word] |= bits;
  }

  std::vector<uint64_t> words_;
  std::vector<uint32_t> marked_words_;
};

template <class Row>
class Table {
 public:
  explicit Table(uint32_t max_rows = 1U << 26) : allocator_(max_rows) {}

  /// New rows, each a copy of `blank`.
  Range allocate(uint64_t count, const Row& blank = {}) {
    const uint32_t max_rows = allocator_.capacity();
    const std::optional<Range> range = count <= max_rows ? allocator_.allocate(count) : std::nullopt;
    if (!range) fail(ErrorCode::limit, "the world is full: a table of it cannot have more than {} rows", max_rows);
    if (range->end() > rows_.size()) rows_.resize(range->end());
    std::ranges::fill(edit(*range), blank);
    return *range;
  }

  Range append(std::span<const Row> rows) {
    const Range range = allocate(rows.size());
    std::ranges::copy(rows, rows_.begin() + range.first);
    return range;
  }

  void free(Range range) { allocator_.free(range); }

  /// For a table that runs parallel to another, and is never allocated from.
  void grow_to(uint32_t count) {
    if (count <= size()) return;
    changes_.add(Range{size(), count - size()});
    rows_.resize(count);
  }

  const Row& operator[](uint32_t row) const { return rows_[row]; }
  std::span<const Row> operator[](Range range) const { return rows().subspan(range.first, range.count); }
  std::span<const Row> rows() const { return rows_; }
  uint32_t size() const { return rows_.size(); }
  uint32_t used() const { return allocator_.used(); }

  Row& edit(uint32_t row) {
    changes_.add(row);
    return rows_[row];
  }
  std::span<Row> edit(Range range) {
    changes_.add(range);
    return std::span(rows_).subspan(range.first, range.count);
  }

  ChangedRows& changes() { return changes_; }

 private:
  std::vector<Row> rows_;
  RangeAllocator allocator_;
  ChangedRows changes_;
};

/// The element of a list that runs parallel to a table, and grows with it.
template <class T>
T& beside(std::vector<T>& list, uint32_t row) {
  if (row >= list.size()) list.resize(row + 1);
  return list[row];
}

}  // namespace sightline::world
