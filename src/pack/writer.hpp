// Writes a pack: blobs one after another, then the index, then the header.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

#include "base/hash.hpp"
#include "pack/format.hpp"
#include "pack/index_generated.h"

namespace sightline::pack {

/// A blob that is ready to be appended. Any thread may compress; one appends, in an order that never varies.
struct Compressed {
  std::vector<std::byte> stored;
  uint32_t bytes = 0;
};

/// Trades the time to compress for size. Decompression is as quick either way.
enum class Effort { quick, small };

Compressed compress(std::span<const std::byte> bytes, Effort effort = Effort::quick);

/// Compresses a table of one of the schemas, given as its object type (PiecePageT for PiecePage).
template <class Object>
Compressed compress_table(const Object& object, Effort effort = Effort::quick) {
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(Object::TableType::Pack(builder, &object));
  return compress(std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize())), effort);
}

class Writer {
 public:
  /// Stores bytes at an offset of the file, or throws.
  using Sink = std::function<void(uint64_t offset, std::span<const std::byte>)>;

  explicit Writer(Sink sink) : sink_(std::move(sink)) {}

  /// Equal blobs are stored once.
  Blob append(const Compressed& blob);

  /// Appends `rows` as the pages of a table; `member` is the page's list of them, such as &PiecePageT::pieces.
  template <class Page, class Row>
  std::vector<TablePage> append_table(std::vector<Row> rows, std::vector<Row> Page::* member, size_t rows_per_page) {
    std::vector<TablePage> pages;
    for (size_t first = 0; first < rows.size(); first += rows_per_page) {
      const std::span part = std::span(rows).subspan(first, std::min(rows_per_page, rows.size() - first));
      Page page;
      std::ranges::move(part, std::back_inserter(page.*member));
      pages.emplace_back(append(compress_table(page)), part.size());
    }
    return pages;
  }

  /// Returns the size of the file.
  uint64_t finish(const IndexT& index);

 private:
  Sink sink_;
  uint64_t end_ = sizeof(Header);
  std::map<Hash, Blob> written_;
};

}  // namespace sightline::pack
