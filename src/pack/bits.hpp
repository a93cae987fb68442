#pragma once

#include <bit>
#include <cstdint>

namespace sightline::pack {

/// Calls `visit` with the number of each bit that is set in a list of words, in ascending order.
template <class Words, class Visit>
void for_each_bit(const Words& words, Visit&& visit) {
  std::uint32_t first = 0;
  for (auto word : words) {
    for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
    first += 8 * sizeof word;
  }
}

}  // namespace sightline::pack
