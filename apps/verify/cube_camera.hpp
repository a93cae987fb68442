// Finds what an eye sees as the baker of BLAST (Warhammer 40,000: Battle Sister) did: a cubemap with a
// unique colour for each opaque piece, and then a bit of a field for each blended one, in as many passes as they need.
#pragma once

#include "verify/canvas.hpp"
#include "verify/scenery.hpp"

namespace sightline::verify {

/// Solid angles are in parts per million of the sphere.
struct Sight {
  std::map<uint32_t, double> ppm_of_piece;  ///< Those that are seen.
  double wrong_ppm = 0;
};

/// Face after face, row by row: the id of each pixel's nearest opaque piece plus 1, or else 0, with `wrong_bit`.
using Cubemap = std::vector<uint32_t>;

class CubeCamera {
 public:
  /// `face_pixels` is a multiple of `tile_pixels`.
  CubeCamera(const host::Gpu& gpu, Inspector& inspector, uint32_t face_pixels);

  /// `listed` tells for each piece whether the eye's set has it. That decides which pixels are wrong, and has no say
  /// in what is drawn.
  Sight look(const Point& eye, const std::vector<bool>& listed, Cubemap* cubemap = nullptr);

 private:
  struct Candidate {
    uint32_t piece = 0;
    Footprint footprint;
  };

  void list_candidates(const Face& face);
  void draw_opaque(const Face& face);
  void draw_blended(VkCommandBuffer commands, const Face& face);
  uint32_t add_tally(uint32_t piece);

  const PackContents& contents_;
  uint32_t face_pixels_;
  Queue queue_;
  Pipelines pipelines_;
  Scenery scenery_;
  Canvas canvas_;

  // Of the face that is being drawn.
  std::vector<Candidate> opaque_;  ///< With the cutouts.
  std::vector<Candidate> blended_;
  std::vector<uint32_t> piece_of_tally_;
};

}  // namespace sightline::verify
