#include "samples/station/station.hpp"

#include "samples/gltf_builder.hpp"

namespace sightline::samples {

Sample make_station(int size, unsigned /*seed*/) {
  GltfBuilder gltf;
  const MeshId floor = gltf.add_mesh(box({0, -0.3F, 0}, {3, 0, 3}), gltf.add_material({.name = "floor"}));
  for (int z = 0; z < 4 * size; ++z) {
    for (int x = 0; x < 4 * size; ++x) gltf.add_node({.name = "floor", .mesh = floor, .translation = {3 * x, 0, 3 * z}});
  }
  gltf.add_camera({.eye = {1, 1.7F, 1}, .target = {6, 1, 6}});
  return {gltf.glb(), {{{1, 1.7, 1}, {6, 1, 6}}}};
}

}  // namespace sightline::samples
