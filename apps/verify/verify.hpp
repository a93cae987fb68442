// The judge of a pack's baked visibility: it draws what eyes really see, and compares that with their sets.
#pragma once

#include "host/target.hpp"
#include "verify/cube_camera.hpp"

namespace sightline::verify {

/// Solid angles are in parts per million of the sphere.
struct Verdict {
  struct MissingNode {
    uint32_t node = 0;
    std::string name;
    double ppm = 0;  ///< Of its pieces that the set lacks.
  };

  Point eye{};
  uint32_t cell = 0;
  double wrong_ppm = 0;
  std::vector<MissingNode> missing;  ///< The largest first.

  // At full detail, and of the pieces that sets govern.
  uint64_t listed_triangles = 0;
  uint64_t seen_piece_triangles = 0;
  uint64_t seen_node_triangles = 0;  ///< Of the whole of each node that is seen.
};

/// For GpuDef::adjust_needs: what the judge needs beyond what the renderer does.
void add_needs(DeviceNeeds& needs);

class Judge {
 public:
  /// `inspector` has opened `source`. `face_pixels` is a multiple of `tile_pixels`.
  Judge(const host::Gpu& gpu, const PackSource& source, Inspector& inspector, uint32_t face_pixels);

  /// None for an eye outside the baked space, where nothing is culled.
  std::optional<Verdict> judge(const Point& eye);
  /// All that the eye sees, with the wrong pixels marked.
  host::Picture picture(const Point& eye);

 private:
  /// Moves the world's eye, and tells for each piece whether the world then lists it.
  std::vector<bool> listed_from(const Point& eye);

  const PackContents& contents_;
  uint32_t face_pixels_;
  CubeCamera camera_;
  World world_;
  Pack pack_;
  std::vector<uint64_t> triangles_of_node_;
};

}  // namespace sightline::verify
