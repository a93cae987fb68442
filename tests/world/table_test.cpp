#include "world/table.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "world/place.hpp"

namespace sightline::world {
namespace {

RC_GTEST_PROP(Table, ACopyThatFollowsTheChangesStaysEqual, (const std::vector<std::pair<uint8_t, uint8_t>>& edits)) {
  Table<int> table;
  table.allocate(512);
  std::vector<int> copy(512, -1);
  const auto follow = [&] {
    uint32_t end = 0;
    table.changes().drain([&](Range rows) {
      RC_ASSERT(rows.first >= end);
      end = rows.end();
      std::ranges::copy(table[rows], copy.begin() + rows.first);
    });
    RC_ASSERT(std::ranges::equal(copy, table.rows()));
  };

  int value = 0;
  for (const auto& [first, count] : edits) {
    if (count % 2 == 0) {
      table.edit(first) = ++value;
    } else {
      std::ranges::fill(table.edit(Range{first, count}), ++value);
    }
    if (count % 5 == 0) follow();
  }
  follow();
}

TEST(Table, UnchangedRowsFarFromAChangeAreNotCopied) {
  Table<int> table;
  table.allocate(1000);
  table.changes().drain([](Range) {});
  table.edit(63) = table.edit(64) = table.edit(900) = 1;

  std::vector<Range> copied;
  table.changes().drain([&](Range rows) { copied.push_back(rows); });
  EXPECT_EQ(copied, (std::vector<Range>{{63, 2}, {900, 1}}));
}

RC_GTEST_PROP(Place, KeepsMicrometresAnywhereInTheWorld, ()) {
  const auto coordinate_m = [] {
    return double(*rc::gen::resize(100, rc::gen::inRange(-1'999'000'000, 1'999'000'000))) / 999.9;
  };
  const Affine transform{.translation = {coordinate_m(), coordinate_m(), coordinate_m()}};
  shared::Instance instance{.block_y_and_flags = shared::instance_removed};
  set_transform(instance, transform);
  RC_ASSERT(distance(transform_of(instance).translation, transform.translation) < 4e-6);
  RC_ASSERT(flags_of(instance) == shared::instance_removed);
}

}  // namespace
}  // namespace sightline::world
