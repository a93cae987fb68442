#include "bake/cache.hpp"

#include <algorithm>
#include <fstream>

#include "bake/atomic_file.hpp"
#include "bake/identity.hpp"
#include "base/error.hpp"

namespace sightline::bake {
namespace {

namespace fs = std::filesystem;

// An entry is a checksum followed by the bytes, in a file named XX/XXXXXXXXXXXXXXXXXXXXXXXXXXXXXX.sightline. Its
// time of modification is that of its last use.
constexpr std::string_view entry_suffix = ".sightline";
constexpr size_t folder_digits = 2;
constexpr size_t file_digits = 30;

// Each store appends its size to this file, so that a bake within the limit need not list the folder.
constexpr std::string_view ledger_name = "sizes.sightline";

struct Entry {
  fs::file_time_type used;
  fs::path path;
  std::uint64_t bytes = 0;

  auto operator<=>(const Entry&) const = default;
};

std::uint64_t size_on_disk(std::uint64_t bytes) { return (bytes / 4096 + 1) * 4096; }

void record(const fs::path& ledger, std::uint64_t bytes, std::ios::openmode mode) {
  std::ofstream(ledger, std::ios::binary | mode).write(reinterpret_cast<const char*>(&bytes), sizeof bytes);
}

bool ledger_is_within(const fs::path& ledger, std::uint64_t limit_bytes) {
  std::ifstream file(ledger, std::ios::binary);
  for (std::uint64_t bytes = 0; file.read(reinterpret_cast<char*>(&bytes), sizeof bytes); limit_bytes -= bytes) {
    if (bytes > limit_bytes) return false;
  }
  return file.is_open();
}

/// What follows the hexadecimal digits that a name starts with; none if there are not `digits` of them.
std::optional<std::string> after_digits(const fs::path& path, size_t digits) {
  const std::string name = path.filename().string();
  if (std::min(name.find_first_not_of("0123456789abcdef"), name.size()) != digits) return std::nullopt;
  return name.substr(digits);
}

/// The entries, and the unfinished ones that a killed bake left behind long ago. Others may be removing them too.
std::vector<Entry> list_entries(const fs::path& folder) {
  const auto abandoned_before = fs::file_time_type::clock::now() - std::chrono::hours(1);
  std::vector<Entry> entries;
  std::error_code gone;
  for (const fs::directory_entry& shard : fs::directory_iterator(folder, gone)) {
    if (after_digits(shard, folder_digits) != "" || shard.is_symlink(gone)) continue;
    for (const fs::directory_entry& file : fs::directory_iterator(shard, gone)) {
      const std::string suffix = after_digits(file, file_digits).value_or("");
      if (!suffix.starts_with(entry_suffix)) continue;
      const Entry entry{file.last_write_time(gone), file, size_on_disk(file.file_size(gone))};
      const bool abandoned = suffix.ends_with(".part") && entry.used < abandoned_before;
      if (!gone && (suffix == entry_suffix || abandoned)) entries.push_back(entry);
    }
  }
  return entries;
}

}  // namespace

std::optional<std::vector<std::byte>> Cache::find(Hash key) const {
  if (!enabled()) return std::nullopt;
  const fs::path path = path_of(key);
  std::error_code missing;
  const std::uintmax_t size = file_size(path, missing);
  std::uint64_t expected = 0;
  if (missing || size < sizeof expected) return std::nullopt;

  std::vector<std::byte> bytes(size - sizeof expected);
  std::ifstream file(path, std::ios::binary);
  file.read(reinterpret_cast<char*>(&expected), sizeof expected);
  file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  if (!file || checksum(bytes) != expected) return std::nullopt;
  last_write_time(path, fs::file_time_type::clock::now(), missing);
  return bytes;
}

void Cache::store(Hash key, std::span<const std::byte> bytes) const {
  if (!enabled()) return;
  (void)guarded([&] {
    const fs::path path = path_of(key);
    create_directories(path.parent_path());
    const std::uint64_t sum = checksum(bytes);
    record(folder_ / ledger_name, size_on_disk(sizeof sum + bytes.size()), std::ios::app);
    AtomicFile file(path);
    file.write(0, std::as_bytes(std::span(&sum, 1)));
    file.write(sizeof sum, bytes);
    file.commit();
  });
}

void Cache::trim() const {
  const fs::path ledger = folder_ / ledger_name;
  if (!enabled() || ledger_is_within(ledger, limit_bytes_)) return;
  (void)guarded([&] {
    // Emptied first, so that what others store meanwhile is counted twice rather than never.
    record(ledger, 0, std::ios::trunc);
    std::vector<Entry> entries = list_entries(folder_);
    std::ranges::sort(entries);
    std::uint64_t total = 0;
    for (const Entry& entry : entries) total += entry.bytes;
    // The slack spares the next bakes from listing the folder again.
    const std::uint64_t target = limit_bytes_ - limit_bytes_ / 10;
    for (auto entry = entries.begin(); entry != entries.end() && total > target; ++entry) {
      std::error_code refused;
      remove(entry->path, refused);
      if (!refused) total -= entry->bytes;
    }
    record(ledger, total, std::ios::app);
  });
}

fs::path Cache::path_of(Hash key) const {
  const Hash own = hash_of(SIGHTLINE_BAKE_IDENTITY, key);
  const std::string name = std::format("{:016x}{:016x}{}", own.high, own.low, entry_suffix);
  return folder_ / name.substr(0, folder_digits) / name.substr(folder_digits);
}

}  // namespace sightline::bake
