#include "world/nodes.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace sightline::world {

using pack::items;

uint32_t row_count(const pack::Reader& reader, const flatbuffers::Vector<const pack::TablePage*>* pages) {
  uint64_t rows = 0;
  for (const pack::TablePage& page : items(pages)) rows += page.rows();
  reader.require(rows < no_index, "a table is too long");
  return rows;
}

Nodes::Nodes(std::shared_ptr<const pack::Reader> reader)
    : reader_(std::move(reader)),
      count_(row_count(*reader_, reader_->index().nodes())),
      piece_count_(row_count(*reader_, reader_->index().pieces())) {}

NodeInfo Nodes::read(uint32_t node) {
  if (node >= count_)
    fail(ErrorCode::invalid_argument, "{} has {} nodes, so no node {}", reader_->name(), count_, node);
  pack::NodeT stored;
  row(node).UnPackTo(&stored);
  reader_->require(std::ranges::all_of(stored.children, [&](uint32_t child) { return child < count_; }) &&
                       std::ranges::all_of(stored.pieces, [&](uint32_t piece) { return piece < piece_count_; }),
                   "a node names a child or a piece that does not exist");
  return {std::move(stored.name), to_api(from_pack(stored.world_from_node)), std::move(stored.children),
          std::move(stored.pieces)};
}

uint32_t Nodes::find(std::string_view name) {
  for (uint32_t node = 0; node < count_; ++node) {
    if (flatbuffers::GetStringView(row(node).name()) == name) return node;
  }
  fail(ErrorCode::invalid_argument, "{} has no node named \"{}\"", reader_->name(), name);
}

const pack::Node& Nodes::row(uint32_t node) {
  if (!page_ || node - page_first_ >= (*page_)->nodes()->size()) {
    page_.reset();
    page_first_ = 0;
    const pack::TablePage* page = items(reader_->index().nodes()).data();
    for (; node - page_first_ >= page->rows(); ++page) page_first_ += page->rows();
    auto stored = reader_->read_table<pack::NodePage>(page->blob());
    reader_->require(stored->nodes()->size() == page->rows(), "a page of nodes has the wrong length");
    page_ = std::move(stored);
  }
  return *(*page_)->nodes()->Get(node - page_first_);
}

}  // namespace sightline::world
