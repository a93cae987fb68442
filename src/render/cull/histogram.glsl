// Counts one byte of the keys that a workgroup holds, for scatter.comp.

layout(push_constant) uniform Pass {
  uint digit_shift;
  uint first_source_item;
};

shared uint digit_counts[256];

uint digit_of(uint key) { return (key >> digit_shift) & 255u; }

void begin_histogram() {
  for (uint i = lane; i < 256u; i += lanes) digit_counts[i] = 0u;
  barrier();
}

void count_key(uint key) { atomicAdd(digit_counts[digit_of(key)], 1u); }

// `span` is where the workgroup's items are.
void end_histogram(uvec2 span) {
  barrier();
  uint i = 4u * lane;
  state.histograms[gl_WorkGroupID.x * lanes + lane] =
      uvec4(digit_counts[i], digit_counts[i + 1u], digit_counts[i + 2u], digit_counts[i + 3u]);
  if (lane == 0u) state.spans[gl_WorkGroupID.x] = span;
}
