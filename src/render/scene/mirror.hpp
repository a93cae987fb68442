#pragma once

#include "gpu/uploads.hpp"
#include "world/table.hpp"

namespace sightline::render {

/// The GPU's copy of a table.
class Mirror {
 public:
  explicit Mirror(gpu::Device& device) : buffer(device, gpu::storage) {}

  template <class Row>
  void update(world::Table<Row>& table, gpu::Uploads& uploads) {
    if (buffer.reserve(table.rows().size_bytes()) || !filled_) table.changes().add(Range{0, table.size()});
    filled_ = true;
    table.changes().drain([&](Range rows) { uploads.write_items(buffer, rows.first, table[rows]); });
  }

  gpu::Buffer buffer;

 private:
  bool filled_ = false;
};

}  // namespace sightline::render
