#include "pack/reader.hpp"

#include <zstd.h>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace sightline::pack {

Reader::Reader(PackSource source) : source_(std::move(source)), index_(read_table<Index>(read_header().index)) {}

Header Reader::read_header() const {
  Header header{.magic = {}};
  read_stored(0, std::as_writable_bytes(std::span(&header, 1)).first(std::min<uint64_t>(sizeof header, source_.size)));
  if (header.magic != file_magic) {
    fail(ErrorCode::invalid_input, "{}: not a Sightline pack; make one with `sightline bake`", name());
  }
  if (source_.size < std::max<uint64_t>(header.file_bytes, sizeof header)) {
    fail(ErrorCode::invalid_input, "{}: the pack is cut off after {} bytes; copy or bake it again", name(),
         source_.size);
  }
  if (header.version != format_version) {
    fail(ErrorCode::invalid_input, "{}: the pack has format {}, and this Sightline reads format {}; bake it again",
         name(), header.version, format_version);
  }
  return header;
}

std::vector<std::byte> Reader::read(const Blob& blob) const {
  require(blob.offset() <= source_.size && blob.stored_bytes() <= source_.size - blob.offset() &&
              blob.bytes() <= max_blob_bytes,
          "a blob lies outside the file");
  std::vector<std::byte> stored(blob.stored_bytes());
  read_stored(blob.offset(), stored);
  require(checksum(stored) == blob.checksum(), "a checksum does not match");

  require(ZSTD_getFrameContentSize(stored.data(), stored.size()) == blob.bytes(), "a blob has the wrong size");
  std::vector<std::byte> bytes(blob.bytes());
  require(ZSTD_decompress(bytes.data(), bytes.size(), stored.data(), stored.size()) == bytes.size(),
          "a blob does not decompress");
  return bytes;
}

void Reader::read_stored(uint64_t offset, std::span<std::byte> into) const {
  if (!source_.read(offset, into)) {
    fail(ErrorCode::io, "{}: cannot read {} bytes at offset {}", name(), into.size(), offset);
  }
}

void Reader::report_damage(std::string_view problem) const {
  fail(ErrorCode::invalid_input, "{}: the pack is damaged ({}); copy or bake it again", name(), problem);
}

}  // namespace sightline::pack
