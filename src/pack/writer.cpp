#include "pack/writer.hpp"

#include <zstd.h>

#include "base/error.hpp"

namespace sightline::pack {

Compressed compress(std::span<const std::byte> bytes, Effort effort) {
  if (bytes.size() > max_blob_bytes) {
    fail(ErrorCode::limit, "a part of the pack takes {} bytes, and the limit is {}", bytes.size(), max_blob_bytes);
  }
  std::vector<std::byte> stored(ZSTD_compressBound(bytes.size()));
  const size_t size =
      ZSTD_compress(stored.data(), stored.size(), bytes.data(), bytes.size(), effort == Effort::small ? 17 : 3);
  if (ZSTD_isError(size)) fail(ErrorCode::internal, "zstd failed: {}", ZSTD_getErrorName(size));
  stored.resize(size);
  stored.shrink_to_fit();
  return {std::move(stored), uint32_t(bytes.size())};
}

Blob Writer::append(const Compressed& blob) {
  const auto [entry, is_new] = written_.try_emplace(hash_of(blob.stored));
  if (is_new) {
    entry->second = Blob(end_, blob.stored.size(), blob.bytes, checksum(blob.stored));
    sink_(end_, blob.stored);
    end_ += blob.stored.size();
  }
  return entry->second;
}

uint64_t Writer::finish(const IndexT& index) {
  Header header{.index = append(compress_table(index))};
  header.file_bytes = end_;
  sink_(0, std::as_bytes(std::span(&header, 1)));
  return end_;
}

}  // namespace sightline::pack
