// One stable pass of the radix sort, from one half of `items` to the other. It also closes the gaps that culling left.
#version 450

#define WRITES_LIST
#include "render/cull/list.glsl"
#include "render/workgroup.glsl"

#include "render/cull/histogram.glsl"

shared uint next_place[256];
shared uint digits[lanes];

// Finds where this workgroup's first item of each digit goes. A lane does so for four digits.
void find_places() {
  uvec4 earlier = uvec4(0u);
  uvec4 counts = uvec4(0u);
  for (uint group = 0u; group < gl_NumWorkGroups.x; ++group) {
    if (group == gl_WorkGroupID.x) earlier = counts;
    counts += state.histograms[group * lanes + lane];
  }
  uint total;
  uint place = sum_before(counts.x + counts.y + counts.z + counts.w, total);

  // In the last pass, each class has a quarter of the digits.
  uint quarter = lane / (lanes / 4u);
  if (gl_WorkGroupID.x == 0u && lane % (lanes / 4u) == 0u) {
    state.totals.first_sorted[quarter] = quarter < class_count ? place : total;
  }
  for (uint i = 0u; i < 4u; ++i) {
    next_place[4u * lane + i] = place + earlier[i];
    place += counts[i];
  }
}

void main() {
  find_places();
  uvec2 span = state.spans[gl_WorkGroupID.x];
  uint first_target_item = view.item_capacity - first_source_item;

  for (uint batch = span.x; batch < span.y; batch += lanes) {
    bool has_item = batch + lane < span.y;
    uvec2 item = has_item ? items[batch + lane] : uvec2(0u);
    uint digit = digit_of(item.x);
    digits[lane] = digit;
    barrier();
    if (has_item) {
      uint place = next_place[digit];
      for (uint earlier = 0u; earlier < lane; ++earlier) place += digits[earlier] == digit ? 1u : 0u;
      items[first_target_item + place] = item;
    }
    barrier();
    if (has_item) atomicAdd(next_place[digit], 1u);
  }
}
