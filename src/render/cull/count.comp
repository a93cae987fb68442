// Starts a further pass of the radix sort. The first pass is counted by select.comp.
#version 450

#define WRITES_LIST
#include "render/cull/list.glsl"
#include "render/workgroup.glsl"

#include "render/cull/histogram.glsl"

void main() {
  begin_histogram();
  uvec2 span = first_source_item + share_of(state.totals.first_sorted.w);
  for (uint i = span.x + lane; i < span.y; i += lanes) count_key(items[i].x);
  end_histogram(span);
}
