// Ways for a workgroup to share out work and keep its order. All lanes must make these calls together.

layout(local_size_x = lanes) in;

#define lane gl_LocalInvocationIndex

// The first and the end of this workgroup's consecutive share of `count` things.
uvec2 share_of(uint count) {
  uint each = (count + gl_NumWorkGroups.x - 1u) / gl_NumWorkGroups.x;
  return min(each * uvec2(gl_WorkGroupID.x, gl_WorkGroupID.x + 1u), count);
}

shared uvec4 scan_values[lanes];
shared uvec4 scan_rows[8];

// The sum of the values of all earlier lanes. The lanes are taken as 8 rows of 8, which needs only two barriers.
uvec4 sum_before(uvec4 value, out uvec4 total) {
  scan_values[lane] = value;
  barrier();
  uvec4 before = uvec4(0u);
  for (uint i = lane & ~7u; i < lane; ++i) before += scan_values[i];
  if ((lane & 7u) == 7u) scan_rows[lane >> 3] = before + value;
  barrier();
  total = uvec4(0u);
  for (uint row = 0u; row < 8u; ++row) {
    if (row == lane >> 3) before += total;
    total += scan_rows[row];
  }
  return before;
}

uint sum_before(uint value, out uint total) {
  uvec4 totals;
  uint before = sum_before(uvec4(value, 0u, 0u, 0u), totals).x;
  total = totals.x;
  return before;
}

shared uint jobs_before[lanes];

// Each lane brings `count` jobs, and the lanes then take them in order, one each at a time, whoever brought them.
// Returns how many there are. What the lanes wrote to shared memory before this call can be read after it.
uint pool_jobs(uint count) {
  uint total;
  jobs_before[lane] = sum_before(count, total);
  barrier();
  return total;
}

// The lane that brought a job, and which of that lane's jobs it is.
uint owner_of(uint job, out uint nth) {
  uint owner = 0u;
  for (uint step = lanes / 2u; step > 0u; step /= 2u) {
    if (jobs_before[owner + step] <= job) owner += step;
  }
  nth = job - jobs_before[owner];
  return owner;
}
