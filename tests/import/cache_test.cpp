#include "bake/cache.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "support/files.hpp"

namespace sightline::test {
namespace {

namespace fs = std::filesystem;
using bake::Cache;

constexpr size_t entry_bytes = 40'000;

std::vector<std::byte> contents(int number) { return {entry_bytes, std::byte(number)}; }

std::vector<fs::path> entries_in(const ScratchFolder& folder) {
  std::vector<fs::path> entries;
  for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder.path())) {
    if (file.is_regular_file() && file.file_size() > entry_bytes) entries.push_back(file);
  }
  return entries;
}

TEST(Cache, ADamagedEntryIsAMiss) {
  const ScratchFolder folder;
  const Cache cache(folder.path());
  EXPECT_FALSE(cache.find(hash_of(1)));
  cache.store(hash_of(1), contents(1));
  EXPECT_EQ(cache.find(hash_of(1)), contents(1));
  fs::resize_file(entries_in(folder).at(0), 100);
  EXPECT_FALSE(cache.find(hash_of(1)));
}

TEST(Cache, TrimsWhatWasUsedLeastRecentlyAndNothingElse) {
  const ScratchFolder folder;
  const Cache cache(folder.path(), entry_bytes * 4);
  for (int i = 0; i < 10; ++i) cache.store(hash_of(i), contents(i));
  const fs::path shard = entries_in(folder)[0].parent_path();
  const std::array foreign{folder / "notes.txt", shard / "0123456789abcdef0123456789abcd", shard / "notes.sightline"};
  for (const fs::path& file : foreign) write_file(file, std::string(entry_bytes * 2, 'x'));
  for (const fs::path& file : entries_in(folder)) {
    last_write_time(file, fs::file_time_type::clock::now() - std::chrono::hours(file_size(file) / entry_bytes));
  }

  EXPECT_TRUE(cache.find(hash_of(2)) && cache.find(hash_of(5)) && cache.find(hash_of(7)));
  cache.trim();
  for (int i = 0; i < 10; ++i) EXPECT_EQ(cache.find(hash_of(i)).has_value(), i == 2 || i == 5 || i == 7) << i;
  for (const fs::path& file : foreign) EXPECT_TRUE(exists(file)) << file;
}

// Caches share nothing but the folder, so threads stand for processes here.
TEST(Cache, ManyWritersSeeOnlyWholeEntries) {
  const ScratchFolder folder;
  constexpr size_t limit = entry_bytes * 8;
  std::vector<std::jthread> writers(4);
  for (std::jthread& writer : writers) {
    writer = std::jthread([&] {
      const Cache cache(folder.path(), limit);
      for (int round = 0; round < 200; ++round) {
        const int number = round % 16;
        cache.store(hash_of(number), contents(number));
        EXPECT_TRUE(cache.find(hash_of(number)).value_or(contents(number)) == contents(number));
        if (round % 10 == 0) cache.trim();
      }
    });
  }
  writers.clear();
  Cache(folder.path(), limit).trim();
  EXPECT_LE(entries_in(folder).size(), 8);
  EXPECT_GE(entries_in(folder).size(), 1);
}

}  // namespace
}  // namespace sightline::test
