// Looks up which visible clusters are already in the merged vertex buffer, and counts those that are not.
// Nothing is entered into the table here, so every lookup sees whole entries.
#version 450

#include "render/merged/merged.glsl"

uint find_entry(VisibleCluster item, uint epoch) {
  for (uint entry = first_probe(item); table[entry].epoch == epoch; entry = next_probe(entry)) {
    if (table[entry].tag == item.tag && table[entry].cluster == item.cluster) return entry;
  }
  return no_index;
}

void main() {
  uint now = pass.number % 2u;
  if (pass.must_restart != 0u) return;
  uint count = merged_count();
  for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * lanes) {
    uint entry = find_entry(visible[i], uses[now].epoch);
    places[i].entry = entry;
    if (entry != no_index) {
      places[i].first_vertex = table[entry].first_vertex;
    } else {
      places[i].first_vertex = atomicAdd(uses[now].missing_vertices, vertex_count(clusters[visible[i].cluster]));
      atomicAdd(uses[now].missing_entries, 1u);
    }
  }
}
