// Many sets of numbers that are much alike, such as those of neighbouring cells.
#pragma once

#include <vector>

#include "pack/bits.hpp"
#include "pack/reader.hpp"

namespace sightline::pack {

/// One row of bits a set, over the numbers that any of the sets holds.
struct SetRows {
  std::vector<uint32_t> numbers;
  std::vector<uint64_t> words;
  uint32_t count = 0;

  size_t row_words() const { return divide_up(numbers.size(), 64); }
  std::span<const uint64_t> row(uint32_t set) const { return std::span(words).subspan(set * row_words(), row_words()); }
  /// Whether the rows have the right size, and no bit beyond the numbers.
  bool sound() const;

  /// Calls `visit` with each member of a set, in the order of `numbers`.
  template <class Visit>
  void for_each(uint32_t set, Visit&& visit) const {
    for_each_bit(row(set), [&](uint32_t position) { visit(numbers[position]); });
  }
};

/// Each set ascends, and so do the numbers of the result.
SetRows to_rows(std::span<const std::vector<uint32_t>> sets);

/// The numbers must ascend. The more each set is like the one before it, the better the table compresses.
std::unique_ptr<SetTableT> encode_rows(SetRows rows);
/// Reports the pack as damaged unless the table is sound and its numbers are below `limit`.
SetRows decode_rows(const SetTable& table, uint64_t limit, const Reader& reader);

/// Ascending numbers as the schemas store them: the first, then the step from each to the next.
std::vector<uint32_t> to_steps(std::span<const uint32_t> numbers);
/// Reports the pack as damaged unless the numbers ascend and stay below `limit`.
std::vector<uint32_t> from_steps(std::span<const uint32_t> steps, uint64_t limit, const Reader& reader);

/// FlatBuffers' verifier does not check that a list of 64-bit words is aligned, so they are not read in place.
std::vector<uint64_t> copy_words(const flatbuffers::Vector<uint64_t>& words);

}  // namespace sightline::pack
