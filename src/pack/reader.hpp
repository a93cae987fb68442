// Reads a pack on demand. Every blob is checked against its checksum, and every table by FlatBuffers' verifier.
#pragma once

#include <string_view>
#include <vector>

#include "pack/format.hpp"
#include "pack/index_generated.h"
#include "sightline/source.hpp"

namespace sightline::pack {

/// A verified table together with the bytes that hold it.
template <class Table>
class Loaded {
 public:
  explicit Loaded(std::vector<std::byte> bytes) : bytes_(std::move(bytes)) {}

  const Table& operator*() const { return *flatbuffers::GetRoot<Table>(bytes_.data()); }
  const Table* operator->() const { return &**this; }

 private:
  std::vector<std::byte> bytes_;
};

/// A list of structs or numbers as a span, which is empty when the list is absent.
template <class T>
auto items(const flatbuffers::Vector<T>* list) {
  using Item = const std::remove_pointer_t<T>;
  return list ? std::span(reinterpret_cast<Item*>(list->Data()), list->size()) : std::span<Item>();
}

/// Its methods may be called from several threads at once. They throw errors that name the pack.
class Reader {
 public:
  /// Reads the header and the index.
  explicit Reader(PackSource source);

  const std::string& name() const { return source_.name; }
  uint64_t file_bytes() const { return source_.size; }
  const Index& index() const { return *index_; }

  std::vector<std::byte> read(const Blob& blob) const;

  template <class Table>
  Loaded<Table> read_table(const Blob& blob) const {
    std::vector<std::byte> bytes = read(blob);
    flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
    require(verifier.VerifyBuffer<Table>(nullptr), "a table is malformed");
    return Loaded<Table>(std::move(bytes));
  }

  /// Reports the pack as damaged unless `sound`. For checks of what the verifier cannot know, such as indices.
  void require(bool sound, std::string_view problem) const {
    if (!sound) report_damage(problem);
  }

 private:
  [[noreturn]] void report_damage(std::string_view problem) const;
  void read_stored(uint64_t offset, std::span<std::byte> into) const;
  Header read_header() const;

  PackSource source_;
  Loaded<Index> index_;
};

}  // namespace sightline::pack
