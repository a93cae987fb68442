#include "verify/verify.hpp"

#include <algorithm>
#include <set>

#include "host/offscreen.hpp"
#include "verify/picture.hpp"

namespace sightline::verify {

using Role = PackContents::Role;

void add_needs(DeviceNeeds& needs) { needs.core.features.logicOp = VK_TRUE; }

Judge::Judge(const host::Gpu& gpu, const PackSource& source, Inspector& inspector, uint32_t face_pixels)
    : contents_(inspector.contents()),
      face_pixels_(face_pixels),
      camera_(gpu, inspector, face_pixels),
      pack_(world_.open({source}).value()),
      triangles_of_node_(contents_.nodes) {
  host::settle(world_, {});
  for (const PackContents::Piece& piece : contents_.pieces) {
    if (piece.role == Role::in_sets) triangles_of_node_[piece.node] += piece.triangles;
  }
}

std::optional<Verdict> Judge::judge(const Point& eye) {
  const std::vector<bool> listed = listed_from(eye);
  const std::optional<uint32_t> cell = world_.cell(pack_);
  if (!cell) return std::nullopt;
  const Sight sight = camera_.look(eye, listed);

  Verdict verdict{.eye = eye, .cell = *cell, .wrong_ppm = sight.wrong_ppm};
  for (size_t id = 0; id < listed.size(); ++id) {
    if (listed[id] && contents_.pieces[id].role == Role::in_sets) {
      verdict.listed_triangles += contents_.pieces[id].triangles;
    }
  }
  std::set<uint32_t> seen_nodes;
  std::map<uint32_t, double> missing_ppm;
  for (const auto& [id, ppm] : sight.ppm_of_piece) {
    const PackContents::Piece& piece = contents_.pieces[id];
    verdict.seen_piece_triangles += piece.triangles;
    if (seen_nodes.insert(piece.node).second) verdict.seen_node_triangles += triangles_of_node_[piece.node];
    if (!listed[id]) missing_ppm[piece.node] += ppm;
  }
  for (const auto& [node, ppm] : missing_ppm) {
    verdict.missing.push_back({node, world_.read_node(pack_, node).value().name, ppm});
  }
  std::ranges::stable_sort(verdict.missing, std::greater(), &Verdict::MissingNode::ppm);
  return verdict;
}

host::Picture Judge::picture(const Point& eye) {
  Cubemap cubemap;
  camera_.look(eye, listed_from(eye), &cubemap);
  return unfold(cubemap, face_pixels_);
}

std::vector<bool> Judge::listed_from(const Point& eye) {
  host::settle(world_, {&eye, 1});
  std::vector<bool> listed(contents_.pieces.size());
  const std::span<const VisiblePiece> pieces = world_.visible_pieces(pack_).value();
  for (const VisiblePiece& piece : pieces) listed[piece.piece] = true;
  return listed;
}

}  // namespace sightline::verify
