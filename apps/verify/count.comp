// Adds each pixel's solid angle to the tallies of the pieces that it shows, and marks and sums the wrong pixels.
#version 450

#include "tiles.glsl"

// A pixel at (x, y, 1) takes its area over the cube of its distance, and a whole face 2 pi / 3.
uvec4 solid_angles(uvec2 first_pixel) {
  float side = 2.0 / float(constants.face_pixels);
  vec4 x = (float(first_pixel.x) + vec4(0.5, 1.5, 2.5, 3.5)) * side - 1.0;
  float y = (float(first_pixel.y) + 0.5) * side - 1.0;
  vec4 nearness = inversesqrt(x * x + y * y + 1.0);
  return uvec4(side * side * nearness * nearness * nearness * (float(units_per_face) / 2.0943951) + 0.5);
}

// Neighbouring pixels mostly show the same, so they are added a run at a time.
uint run_value = 0u;
uint run_angle = 0u;
bool run_is_wrong = false;

// Ends the run, and starts one of pixels with this colour or field.
void start_run(uint value) {
  uint first = constants.first_field_tally;
  if (first == 0u) {
    if (run_value != 0u) atomicAdd(tallies[run_value].solid_angle, run_angle);
    run_is_wrong = tallies[value].is_missing != 0u;
  } else {
    for (uint bits = run_value; bits != 0u; bits &= bits - 1u) {
      atomicAdd(tallies[first + findLSB(bits)].solid_angle, run_angle);
    }
    run_is_wrong = false;
    for (uint bits = value; bits != 0u; bits &= bits - 1u) {
      run_is_wrong = run_is_wrong || tallies[first + findLSB(bits)].is_missing != 0u;
    }
  }
  run_value = value;
  run_angle = 0u;
}

void main() {
  if (any(greaterThanEqual(own_tile(), constants.end_tile))) return;
  uint wrong_angle = 0u;
  for (uint quad = 0u; quad < quads_per_tile; ++quad) {
    uint index = index_of(quad);
    uvec4 values = constants.first_field_tally == 0u ? colors[index] : scratch[index];
    uvec4 angles = solid_angles(pixel_of(quad));
    if (values == uvec4(run_value) && !run_is_wrong) {
      run_angle += angles.x + angles.y + angles.z + angles.w;
      continue;
    }
    for (uint i = 0u; i < 4u; ++i) {
      if (values[i] != run_value) start_run(values[i]);
      run_angle += angles[i];
      // However many of its layers are missing, a pixel is wrong once.
      if (run_is_wrong && (colors[index][i] & wrong_bit) == 0u) {
        colors[index][i] |= wrong_bit;
        wrong_angle += angles[i];
      }
    }
  }
  start_run(0u);
  if (wrong_angle != 0u) atomicAdd(tallies[0].solid_angle, wrong_angle);
}
