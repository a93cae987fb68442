// Descriptor set 3, which MergedGeometry fills.
#define WRITES_LIST
#include "render/cull/list.glsl"
#include "render/merged/records.h"
#include "render/workgroup.glsl"

layout(push_constant) uniform Pass { MergedPass pass; };

layout(set = 3, binding = 0) buffer Table {
  MergedUse uses[2];
  MergedEntry table[];
};
layout(set = 3, binding = 1) buffer Places { MergedPlace places[]; };
layout(set = 3, binding = 2) writeonly buffer MergedPositions { float merged_positions[]; };
layout(set = 3, binding = 3) writeonly buffer MergedAttributes { VertexAttributes merged_attributes[]; };
layout(set = 3, binding = 4) writeonly buffer MergedTags { uint merged_tags[]; };
layout(set = 3, binding = 5) writeonly buffer MergedIndices { uint merged_indices[]; };

uint mix_in(uint hash, uint word) {
  hash = (hash ^ word) * 0x9e3779b1u;
  return hash ^ (hash >> 15);
}

uint first_probe(VisibleCluster item) { return mix_in(mix_in(0u, item.tag), item.cluster) & (pass.table_size - 1u); }
uint next_probe(uint entry) { return (entry + 1u) & (pass.table_size - 1u); }

uint listed_count() { return min(WHOLE_TALLY(state.totals).x, view.cluster_capacity); }

// The triangles and the vertices of the list's first `count` clusters.
uvec2 size_of_first(uint count) {
  if (count == 0u) return uvec2(0u);
  VisibleCluster last = visible[count - 1u];
  Cluster cluster = clusters[last.cluster];
  return uvec2(last.triangles_before + triangle_count(cluster), last.vertices_before + vertex_count(cluster));
}

bool first_fit(uint count) {
  return count <= pass.table_size / 2u && all(lessThanEqual(size_of_first(count), uvec2(pass.vertex_capacity)));
}

// How many of the listed clusters the buffers have room for. The rest are the overflow.
uint merged_count() {
  uint too_many = listed_count();
  if (first_fit(too_many)) return too_many;
  uint enough = 0u;
  while (too_many - enough > 1u) {
    uint middle = (enough + too_many) / 2u;
    if (first_fit(middle)) {
      enough = middle;
    } else {
      too_many = middle;
    }
  }
  return enough;
}
