#include "visibility_judge.hpp"

#include <set>

#include "bake/visibility/view_cell.hpp"

namespace sightline::bench {

using namespace bake::visibility;

BoxCounts& BoxCounts::operator+=(const BoxCounts& other) {
  hidden += other.hidden;
  hidden_culled += other.hidden_culled;
  visible += other.visible;
  visible_culled += other.visible_culled;
  return *this;
}

Verdict& Verdict::operator+=(const Verdict& other) {
  wrong_ppm += other.wrong_ppm;
  listed_pieces += other.listed_pieces;
  listed_triangles += other.listed_triangles;
  seen_triangles += other.seen_triangles;
  any_boxes += other.any_boxes;
  near_boxes += other.near_boxes;
  return *this;
}

vec3 random_eye(const Setup& setup, Random& random) {
  while (true) {
    const bake::EyeCell& block = setup.blocks[random.below(setup.blocks.size())];
    const vec3 within = random.fractions();
    const ivec3 voxel = within * float(bake::EyeCell::voxels);
    if ((block.reach[voxel.y] >> (voxel.x + bake::EyeCell::voxels * voxel.z) & 1) != 0) {
      return (vec3(block.coordinates) + within) * setup.block_size_m;
    }
  }
}

Judge::Judge(const Setup& setup, const bake::Level& level, const pack::Reader& reader)
    : setup_(setup), level_(level), reader_(reader), space_(pack::read_target_space(reader)) {
  for (uint32_t id = 0; id < level.pieces.size(); ++id) {
    const bake::Piece& piece = level.pieces[id];
    node_triangles_.resize(std::max<size_t>(node_triangles_.size(), piece.node + 1));
    node_triangles_[piece.node] += double(level.meshes[piece.mesh].geometry.triangle_count());
  }
}

std::optional<Verdict> Judge::judge(const vec3& eye, uint32_t rays, uint32_t boxes) const {
  const dvec3 eye_world = dvec3(eye) + setup_.origin_world();
  const std::optional<uint32_t> tile_index = pack::find_visibility_tile(*reader_.index().visibility(), eye_world);
  if (!tile_index) return std::nullopt;
  const pack::VisibilityTile tile(reader_, *tile_index);
  const std::optional<uint32_t> cell = tile.locate(eye_world);
  if (!cell) return std::nullopt;

  std::vector<uint32_t> listed;
  tile.pieces(*cell, listed);
  Verdict verdict{.listed_pieces = double(listed.size())};
  for (const uint32_t piece : listed) {
    verdict.listed_triangles += double(level_.meshes[level_.pieces[piece].mesh].geometry.triangle_count());
  }
  std::set<uint32_t> seen_nodes;
  for (const Share& share : view_from(eye, rays)) {
    if (!std::ranges::binary_search(listed, share.piece)) verdict.wrong_ppm += share.ppm;
    seen_nodes.insert(level_.pieces[share.piece].node);
  }
  for (const uint32_t node : seen_nodes) verdict.seen_triangles += node_triangles_[node];

  pack::VoxelSet seen;
  if (!tile.seen_voxels(*cell, seen)) seen = space_.covered;
  Random random(hash_of(eye).low);
  for (uint32_t box = 0; box < boxes; ++box) {
    judge_box(eye, random_eye(setup_, random), seen, verdict.any_boxes);
    vec3 head = random_eye(setup_, random);
    while (distance(head, eye) > near_box_m) head = random_eye(setup_, random);
    judge_box(eye, head, seen, verdict.near_boxes);
  }
  return verdict;
}

std::vector<Judge::Share> Judge::view_from(const vec3& eye, uint32_t rays) const {
  // One ray in each of many patches of equal area.
  const int rings = int(std::ceil(std::sqrt(rays / 3.0)));
  const int spokes = 3 * rings;
  Random random(hash_of(eye).high);
  Sight sight;
  std::vector<uint32_t> pixels(level_.pieces.size());
  std::vector<int> last_pixel(level_.pieces.size(), -1);
  for (int pixel = 0; pixel < rings * spokes; ++pixel) {
    const vec3 patch = vec3(pixel % spokes, pixel / spokes, 0) + random.fractions();
    const float angle = patch.x / float(spokes) * 2 * std::numbers::pi_v<float>;
    const float height = std::min(patch.y / float(rings) * 2 - 1, 1.F);
    const float radius = std::sqrt(1 - height * height);
    setup_.tracer.trace({eye, {radius * std::cos(angle), height, radius * std::sin(angle)}}, sight);
    for (const Hit& hit : sight.hits) pixels[hit.piece] += std::exchange(last_pixel[hit.piece], pixel) != pixel ? 1 : 0;
  }
  std::vector<Share> view;
  for (uint32_t piece = 0; piece < pixels.size(); ++piece) {
    if (pixels[piece] > 0) view.push_back({piece, float(pixels[piece]) * 1e6F / float(rings * spokes)});
  }
  return view;
}

void Judge::judge_box(const vec3& eye, const vec3& head, const pack::VoxelSet& seen, BoxCounts& counts) const {
  Sight sight;
  const Ray down{head, {0, -1, 0}, 3};
  setup_.tracer.trace(down, sight);
  if (sight.distance_m == down.length_m) return;
  const vec3 feet = down.at(sight.distance_m);
  const Box box{feet - vec3(0.3F, 0, 0.3F), feet + vec3(0.3F, 1.8F, 0.3F)};

  bool culled = true;
  const auto voxel_at = [&](const vec3& point) {
    return ivec3(floor((dvec3(point) + setup_.origin_world()) / double(space_.voxel_size_m)));
  };
  for_each_cube({voxel_at(box.min), voxel_at(box.max)}, [&](const ivec3& voxel) {
    culled = culled && space_.covered.contains(voxel) && !seen.contains(voxel);
  });

  Random random(hash_of(head).low);
  bool visible = false;
  for (int ray = 0; ray < 64 && !visible; ++ray) {
    const vec3 way = clamp(box.center() + random.offset() * box.size() * 0.7F, box.min, box.max) - eye;
    setup_.tracer.trace({eye, normalize(way), length(way)}, sight);
    visible = sight.distance_m == length(way);
  }
  ++(visible ? counts.visible : counts.hidden);
  if (culled) ++(visible ? counts.visible_culled : counts.hidden_culled);
}

}  // namespace sightline::bench
