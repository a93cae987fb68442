// A geometry page's streams, and their encoding in a pack.
#pragma once

#include <vector>

#include "pack/geometry_generated.h"
#include "pack/reader.hpp"
#include "pack/vertex.h"
#include "pack/writer.hpp"

namespace sightline::pack {

struct PageStreams {
  std::vector<vec3> positions;
  std::vector<shared::VertexAttributes> attributes;
  std::vector<uint16_t> indices;
};

Compressed encode_page(const PageStreams& streams);

/// Every index of the result names one of its vertices. A triangle's corners may have been rotated.
PageStreams read_page(const Reader& reader, const GeometryPageRef& page);

}  // namespace sightline::pack
