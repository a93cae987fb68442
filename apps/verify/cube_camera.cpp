#include "verify/cube_camera.hpp"

#include <algorithm>

namespace sightline::verify {
namespace {

constexpr double ppm_per_unit = 1e6 / cube_faces / units_per_face;

/// The first round of a face draws about this many triangles, and each further round this many times more.
constexpr uint64_t first_round_triangles = 8192;
constexpr uint64_t round_growth = 3;
/// A draw costs about as much as this many triangles.
constexpr uint64_t draw_triangles = 32;

}  // namespace

CubeCamera::CubeCamera(const host::Gpu& gpu, Inspector& inspector, uint32_t face_pixels)
    : contents_(inspector.contents()),
      face_pixels_(face_pixels),
      queue_(gpu),
      pipelines_(gpu, face_pixels),
      scenery_(gpu, pipelines_, queue_, inspector),
      canvas_(gpu, pipelines_, queue_, face_pixels, contents_.pieces.size() + 1) {}

Sight CubeCamera::look(const Point& eye, const std::vector<bool>& listed, Cubemap* cubemap) {
  Sight sight;
  const std::span<Tally> tallies = canvas_.tallies();
  for (uint32_t number = 0; number < cube_faces; ++number) {
    const Face face(eye, number, face_pixels_);
    // The background's colour is 0, and a cubemap adds 1 to each id.
    piece_of_tally_.assign(1, ~0U);
    list_candidates(face);
    draw_opaque(face);
    queue_.run([&](VkCommandBuffer commands) {
      canvas_.count_colors(commands);
      draw_blended(commands, face);
      // Recording has given each piece its tally, and nothing runs until it ends.
      for (size_t i = 0; i < piece_of_tally_.size(); ++i) tallies[i] = {i > 0 && !listed[piece_of_tally_[i]], 0};
    });

    sight.wrong_ppm += tallies[0].solid_angle * ppm_per_unit;
    for (size_t i = 1; i < piece_of_tally_.size(); ++i) {
      if (const uint32_t angle = tallies[i].solid_angle) sight.ppm_of_piece[piece_of_tally_[i]] += angle * ppm_per_unit;
    }
    if (!cubemap) continue;
    for (const uint32_t color : canvas_.colors()) {
      cubemap->push_back((piece_of_tally_[color & ~wrong_bit] + 1) | (color & wrong_bit));
    }
  }
  return sight;
}

void CubeCamera::list_candidates(const Face& face) {
  opaque_.clear();
  blended_.clear();
  for (uint32_t id = 0; id < contents_.pieces.size(); ++id) {
    const PackContents::Piece& piece = contents_.pieces[id];
    if (piece.role != PackContents::Role::in_sets) continue;
    if (const std::optional<Footprint> footprint = face.footprint(piece.bounds)) {
      const bool is_blended = contents_.materials[piece.material].material_class == MaterialClass::blended;
      (is_blended ? blended_ : opaque_).push_back({id, *footprint});
    }
  }
}

// Draws from near to far in rounds, and after each drops the pieces whose boxes lie wholly behind the depth so far.
// Those could not have changed a pixel, so the picture is that of drawing everything.
void CubeCamera::draw_opaque(const Face& face) {
  std::ranges::stable_sort(opaque_, {}, [](const Candidate& candidate) { return candidate.footprint.nearest_depth; });
  Canvas::Clear clear = Canvas::Clear::color_and_depth;
  for (uint64_t budget = first_round_triangles; clear != Canvas::Clear::nothing || !opaque_.empty();
       budget *= round_growth) {
    std::vector<Draw> draws;
    for (uint64_t cost = 0; cost < budget && !opaque_.empty(); opaque_.pop_back()) {
      const uint32_t piece = opaque_.back().piece;
      draws.push_back({piece, add_tally(piece)});
      cost += contents_.pieces[piece].triangles + draw_triangles;
    }
    const bool any_left = !opaque_.empty() || !blended_.empty();
    queue_.run([&](VkCommandBuffer commands) {
      canvas_.begin_pass(commands, canvas_.whole(), clear);
      scenery_.draw(commands, face, draws);
      canvas_.end_pass(commands);
      if (any_left) canvas_.find_farthest(commands);
    });
    clear = Canvas::Clear::nothing;

    // Mapped memory may be uncached, so it is read once.
    const std::vector<float> farthest(canvas_.farthest().begin(), canvas_.farthest().end());
    const auto is_hidden = [&](const Candidate& candidate) { return face.hides(candidate.footprint, farthest); };
    std::erase_if(opaque_, is_hidden);
    std::erase_if(blended_, is_hidden);
  }
}

// Pieces with close ids lie close together, so a pass seldom needs much of the face.
void CubeCamera::draw_blended(VkCommandBuffer commands, const Face& face) {
  for (size_t first = 0; first < blended_.size(); first += field_bits) {
    const auto first_tally = uint32_t(piece_of_tally_.size());
    TileRect area = blended_[first].footprint.tiles;
    std::vector<Draw> draws;
    for (size_t i = first; i < std::min(first + field_bits, blended_.size()); ++i) {
      const auto& [piece, footprint] = blended_[i];
      draws.push_back({piece, 1U << (add_tally(piece) - first_tally)});
      area = {min(area.first, footprint.tiles.first), max(area.end, footprint.tiles.end)};
    }
    canvas_.begin_pass(commands, area, Canvas::Clear::color);
    scenery_.draw(commands, face, draws);
    canvas_.end_pass(commands);
    canvas_.count_field(commands, area, first_tally);
  }
}

uint32_t CubeCamera::add_tally(uint32_t piece) {
  piece_of_tally_.push_back(piece);
  return uint32_t(piece_of_tally_.size() - 1);
}

}  // namespace sightline::verify
