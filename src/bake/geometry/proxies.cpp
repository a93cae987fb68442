// Proxies (HLOD). Each district is sketched from its pieces' coarse levels. Four neighbouring sketches are then joined
// and simplified at twice the error, and so on up. A sketch becomes a proxy only where that pays.
#include "bake/geometry/proxies.hpp"

#include <tbb/concurrent_map.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

#include "bake/geometry/clusters.hpp"
#include "bake/geometry/districts.hpp"
#include "bake/geometry/sketch.hpp"
#include "bake/geometry/spatial_order.hpp"
#include "bake/geometry/surface.hpp"
#include "pack/format.hpp"

namespace sightline::bake::lod {
namespace {

constexpr size_t fan_out = 4;
/// Instances cost no memory and a proxy does. So the first tier aims at this many triangles a piece, and at no more
/// than so many in all; each tier above has about a third of the one below.
constexpr float triangles_per_piece = 2;
constexpr float first_tier_triangles = 150'000;
/// Where pieces have meshes of their own, proxies may add this share of those, up to so many triangles a piece.
constexpr float share_of_meshes = 1.F / 8;
constexpr float most_triangles_per_piece = 16;
/// A sketch with more than this many times its share is not stored.
constexpr float most_shares = 2;
/// Once the pieces are about to be dropped, a sketch is stored whatever its share, up to so many triangles a piece.
/// One with more is of things so far apart that they cover little.
constexpr float overdue_triangles_per_piece = 0.5F;
/// A piece leaves about this many triangles in a sketch whose error is its size, and more by the square as that falls.
constexpr float triangles_at_own_size = 0.3F;
/// The renderer drops a piece that is half a pixel wide, so by then its proxy has to show.
constexpr float latest_error_in_sizes = 1.5F;
/// The errors of the input and of its simplification, as shares of a proxy's. They add as independent ones do.
constexpr float input_share = 0.6F;
constexpr float simplifying_share = 0.8F;
/// A proxy must have at most this share of the triangles that it replaces, counting each piece as some more.
constexpr float saving = 0.7F;
constexpr float piece_cost = 2;
constexpr size_t least_pieces = 4;

/// A subtree of districts.
struct Branch {
  WorldBox bounds;
  dvec3 origin{0};  ///< Of the sketch.
  std::vector<SketchTriangle> sketch;
  float error_m = 0;
  size_t pieces = 0;
  std::vector<uint32_t> roots;  ///< Its districts that have no parent yet.
  float cost = 0;               ///< Of drawing those from afar.
  float piece_size_m = 0;
};

/// One piece of a proxy.
struct ProxyMesh {
  Hierarchy mesh;
  Finish finish;
};

float share_per_piece(const Level& level) {
  size_t stored = 0;
  for (const Mesh& mesh : level.meshes) stored += mesh.geometry.triangle_count();
  const auto pieces = float(level.pieces.size());
  return std::min(std::clamp(float(stored) * share_of_meshes / pieces, triangles_per_piece, most_triangles_per_piece),
                  first_tier_triangles / pieces);
}

/// The size that all but a quarter of the district's surface reaches.
float typical_size_m(std::span<const Piece> pieces) {
  std::vector<float> sizes;
  float area = 0;
  for (const Piece& piece : pieces) {
    sizes.push_back(float(length(piece.bounds.size())));
    area += sizes.back() * sizes.back();
  }
  std::ranges::sort(sizes);
  float smaller = 0;
  return *std::ranges::find_if(sizes, [&](float size) { return (smaller += size * size) >= area / 4; });
}

std::vector<ProxyMesh> make_meshes(std::span<const SketchTriangle> sketch) {
  std::map<uint64_t, std::vector<const SketchTriangle*>> kinds;
  for (const SketchTriangle& triangle : sketch) kinds[triangle.finish.kind()].push_back(&triangle);
  std::vector<ProxyMesh> meshes;
  for (const auto& [kind, triangles] : kinds) {
    std::vector<PackedVertex> corners;
    vec4 glow_and_area(0);
    for (const SketchTriangle* triangle : triangles) {
      const shared::VertexAttributes attributes{.frame = shared::encode_frame(triangle->normal, any_tangent),
                                                .color = pack_color(vec4(triangle->color, 1))};
      for (const vec3& corner : triangle->corners) corners.push_back({corner, attributes});
      glow_and_area += vec4(triangle->finish.emissive, 1) * Shape(triangle->corners, 0, 0).area;
    }
    ProxyMesh& proxy = meshes.emplace_back(Hierarchy{}, triangles[0]->finish);
    proxy.finish.emissive = vec3(glow_and_area) / glow_and_area.w;
    append_clusters(corners, proxy.mesh);
  }
  return meshes;
}

class ProxyBuilder {
 public:
  ProxyBuilder(Scene& scene, Level& level, std::vector<Hierarchy>& hierarchies, const Swatches& swatches,
               Context& context)
      : scene_(scene),
        level_(level),
        hierarchies_(hierarchies),
        swatches_(swatches),
        context_(context),
        share_per_piece_(share_per_piece(level)) {}

  void build_tree(std::span<const uint32_t> districts) {
    std::vector<Branch> tier(districts.size());
    build_tier(tier, [&](size_t at) { return sketch_district(districts[at]); }, 1);
    while (tier.size() > 1) {
      std::vector<Located> places;
      places.reserve(tier.size());
      for (uint32_t id = 0; id < tier.size(); ++id) places.push_back({tier[id].bounds.center(), id});
      const std::vector<std::span<Located>> families = sort_into_leaves(places, fan_out);
      std::vector<Branch> parents(families.size());
      build_tier(parents, [&](size_t at) { return join(families[at], tier); }, 0);
      tier = std::move(parents);
    }
  }

 private:
  template <class Gather>
  void build_tier(std::vector<Branch>& tier, const Gather& gather, uint64_t steps_each) {
    std::vector<std::vector<ProxyMesh>> meshes(tier.size());
    tbb::parallel_for(size_t(0), tier.size(), [&](size_t at) {
      Branch& branch = tier[at] = gather(at);
      branch.sketch = simplify_sketch(branch.sketch, branch.error_m * simplifying_share);
      if (pays(branch)) meshes[at] = make_meshes(branch.sketch);
      context_.advance(steps_each);
    });
    for (size_t at = 0; at < tier.size(); ++at) {
      if (!meshes[at].empty() && meshes[at].size() <= shared::max_district_pieces) add_proxy(meshes[at], tier[at]);
    }
  }

  bool pays(const Branch& branch) const {
    const auto triangles = float(branch.sketch.size());
    const float overdue = branch.error_m >= branch.piece_size_m ? overdue_triangles_per_piece : 0;
    return branch.pieces >= least_pieces && triangles + piece_cost <= branch.cost * saving &&
           triangles <= float(branch.pieces) * std::max(share_per_piece_ * most_shares, overdue);
  }

  /// Sketches are shared between the pieces of a mesh, at tolerances half a stop apart.
  const Sketch& sketch_of(const Piece& piece, float tolerance_m) {
    const float step = std::floor(2 * std::log2(tolerance_m / piece.world_from_mesh.scale()));
    const std::tuple key(piece.mesh, piece.material, step);
    if (const auto known = sketches_.find(key); known != sketches_.end()) return known->second;
    return sketches_
        .emplace(key, sketch_mesh(hierarchies_[piece.mesh], std::exp2(step / 2), scene_.materials[piece.material],
                                  swatches_))
        .first->second;
  }

  Branch sketch_district(uint32_t id) {
    const District& district = level_.districts[id];
    const std::span<const Piece> pieces = std::span(level_.pieces).subspan(district.first_piece, district.piece_count);
    const float size_m = typical_size_m(pieces);
    const float planned_m =
        size_m * std::min(std::sqrt(triangles_at_own_size / share_per_piece_), latest_error_in_sizes);
    Branch branch{district.bounds, round(district.bounds.center()), {}, planned_m, pieces.size(), {id}, 0, size_m};
    for (const Piece& piece : pieces) {
      const Sketch& sketch = sketch_of(piece, planned_m * input_share);
      branch.error_m = std::max(branch.error_m, sketch.least_error * piece.world_from_mesh.scale());
      branch.cost += piece_cost + float(sketch.triangles.size());

      const Affine& transform = piece.world_from_mesh;
      const mat3 for_normals = transpose(inverse(transform.linear));
      const vec3 offset(transform.translation - branch.origin);
      const bool mirrored = transform.mirrors();
      for (SketchTriangle triangle : sketch.triangles) {
        for (vec3& corner : triangle.corners) corner = transform.linear * corner + offset;
        triangle.normal = normalize(for_normals * triangle.normal);
        triangle.finish.casts_shadow = !pack::has(piece.flags, pack::PieceFlags::no_shadow);
        if (mirrored) triangle.turn_over();
        branch.sketch.push_back(triangle);
      }
    }
    return branch;
  }

  static Branch join(std::span<const Located> family, std::span<Branch> tier) {
    Branch parent;
    for (const Located& member : family) parent.bounds.add(tier[member.id].bounds);
    parent.origin = round(parent.bounds.center());
    for (const Located& member : family) {
      const Branch child = std::move(tier[member.id]);
      for (SketchTriangle triangle : child.sketch) {
        for (vec3& corner : triangle.corners) corner += vec3(child.origin - parent.origin);
        parent.sketch.push_back(triangle);
      }
      parent.error_m = std::max(parent.error_m, child.error_m * 2);
      parent.piece_size_m = std::max(parent.piece_size_m, child.piece_size_m);
      parent.pieces += child.pieces;
      parent.cost += child.cost;
      std::ranges::copy(child.roots, std::back_inserter(parent.roots));
    }
    return parent;
  }

  uint32_t material_for(const Finish& finish) {
    const auto [known, fresh] = materials_.try_emplace(finish.kind(4), uint32_t(scene_.materials.size()));
    if (fresh) scene_.materials.push_back(finish.material());
    return known->second;
  }

  void add_proxy(std::span<ProxyMesh> meshes, Branch& branch) {
    using pack::PieceFlags;
    const auto id = uint32_t(level_.districts.size());
    const auto first_piece = uint32_t(level_.pieces.size());
    const Affine world_from_mesh{.translation = branch.origin};
    for (ProxyMesh& proxy : meshes) {
      const WorldBox bounds = world_from_mesh * bounds_of(proxy.mesh.positions);
      branch.bounds.add(bounds);
      level_.pieces.push_back(
          {world_from_mesh, bounds, uint32_t(hierarchies_.size()), material_for(proxy.finish), no_index,
           proxy.finish.casts_shadow ? PieceFlags::proxy : PieceFlags::proxy | PieceFlags::no_shadow});
      hierarchies_.push_back(std::move(proxy.mesh));
    }
    level_.districts.push_back({branch.bounds, first_piece, uint32_t(meshes.size()), no_index, branch.error_m});
    for (const uint32_t child : std::exchange(branch.roots, {id})) level_.districts[child].parent = id;
    branch.cost = float(branch.sketch.size()) + piece_cost * float(meshes.size());
  }

  Scene& scene_;
  Level& level_;
  std::vector<Hierarchy>& hierarchies_;
  const Swatches& swatches_;
  Context& context_;
  float share_per_piece_;
  tbb::concurrent_map<std::tuple<uint32_t, uint32_t, float>, Sketch> sketches_;
  std::map<uint64_t, uint32_t> materials_;
};

}  // namespace

void add_proxies(Scene& scene, Level& level, std::vector<Hierarchy>& hierarchies, const Swatches& swatches,
                 Context& context) {
  context.begin_stage("proxies", level.districts.size());
  // Pieces of very different sizes need their proxies at very different distances.
  std::map<int, std::vector<uint32_t>> trees;
  for (uint32_t id = 0; id < level.districts.size(); ++id) {
    const Piece& first = level.pieces[level.districts[id].first_piece];
    if (proxy_may_replace(first, scene)) trees[size_class(first)].push_back(id);
  }
  ProxyBuilder builder(scene, level, hierarchies, swatches, context);
  for (const auto& [size, districts] : trees) builder.build_tree(districts);
}

}  // namespace sightline::bake::lod
