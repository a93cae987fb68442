#include "pack/set_table.hpp"

#include <algorithm>
#include <numeric>

namespace sightline::pack {

bool SetRows::sound() const {
  if (words.size() != row_words() * count) return false;
  const size_t used_bits = numbers.size() % 64;
  for (size_t row = 1; used_bits != 0 && row <= count; ++row) {
    if (words[row * row_words() - 1] >> used_bits != 0) return false;
  }
  return true;
}

SetRows to_rows(std::span<const std::vector<uint32_t>> sets) {
  SetRows rows{.count = uint32_t(sets.size())};
  std::vector<uint32_t> united;
  for (const std::vector<uint32_t>& set : sets) {
    united.clear();
    std::ranges::set_union(rows.numbers, set, std::back_inserter(united));
    rows.numbers.swap(united);
  }
  rows.words.resize(rows.row_words() * sets.size());
  for (size_t row = 0; row < sets.size(); ++row) {
    size_t position = 0;
    for (const uint32_t number : sets[row]) {
      while (rows.numbers[position] != number) ++position;
      rows.words[row * rows.row_words() + position / 64] |= uint64_t{1} << (position % 64);
    }
  }
  return rows;
}

std::unique_ptr<SetTableT> encode_rows(SetRows rows) {
  const size_t stride = rows.row_words();
  for (size_t word = rows.words.size(); word-- > stride;) rows.words[word] ^= rows.words[word - stride];
  return std::make_unique<SetTableT>(
      SetTableT{.steps = to_steps(rows.numbers), .rows = std::move(rows.words), .row_count = rows.count});
}

SetRows decode_rows(const SetTable& table, uint64_t limit, const Reader& reader) {
  SetRows rows{from_steps(items(table.steps()), limit, reader), copy_words(*table.rows()), table.row_count()};
  reader.require(rows.sound(), "a visibility tile has rows of the wrong size");
  const size_t stride = rows.row_words();
  for (size_t word = stride; word < rows.words.size(); ++word) rows.words[word] ^= rows.words[word - stride];
  return rows;
}

std::vector<uint32_t> to_steps(std::span<const uint32_t> numbers) {
  std::vector<uint32_t> steps(numbers.size());
  std::adjacent_difference(numbers.begin(), numbers.end(), steps.begin());
  return steps;
}

std::vector<uint32_t> from_steps(std::span<const uint32_t> steps, uint64_t limit, const Reader& reader) {
  std::vector<uint32_t> numbers;
  numbers.reserve(steps.size());
  uint64_t number = 0;
  for (const uint32_t step : steps) {
    number += step;
    reader.require((step > 0 || numbers.empty()) && number < limit, "a visibility tile holds a number out of range");
    numbers.push_back(uint32_t(number));
  }
  return numbers;
}

std::vector<uint64_t> copy_words(const flatbuffers::Vector<uint64_t>& words) {
  std::vector<uint64_t> copy(words.size());
  std::copy_n(words.Data(), copy.size() * sizeof(uint64_t), reinterpret_cast<uint8_t*>(copy.data()));
  return copy;
}

}  // namespace sightline::pack
