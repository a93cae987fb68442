// A pack's glTF nodes. A game needs few of them, so they are read on demand and only the last page is kept.
#pragma once

#include "pack/reader.hpp"
#include "sightline/world.hpp"

namespace sightline::world {

/// The number of rows in a paged table.
uint32_t row_count(const pack::Reader& reader, const flatbuffers::Vector<const pack::TablePage*>* pages);

class Nodes {
 public:
  explicit Nodes(std::shared_ptr<const pack::Reader> reader);

  uint32_t size() const { return count_; }
  /// Its transform is in the pack's own space.
  NodeInfo read(uint32_t node);
  uint32_t find(std::string_view name);

 private:
  const pack::Node& row(uint32_t node);

  std::shared_ptr<const pack::Reader> reader_;
  uint32_t count_;
  uint32_t piece_count_;
  std::optional<pack::Loaded<pack::NodePage>> page_;
  uint32_t page_first_ = 0;
};

}  // namespace sightline::world
