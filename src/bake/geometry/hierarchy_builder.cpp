// The cluster hierarchy of Karis et al., A Deep Dive into Nanite: groups of clusters are simplified with the points
// that they share locked, and the result is clustered and grouped anew.
#include "bake/geometry/hierarchy_builder.hpp"

#include <algorithm>
#include <optional>

#include "bake/geometry/clumps.hpp"
#include "bake/geometry/collapser.hpp"
#include "bake/geometry/features.hpp"
#include "bake/geometry/loose_parts.hpp"
#include "bake/geometry/painter.hpp"
#include "bake/geometry/welding.hpp"

namespace sightline::bake::lod {
namespace {

/// Smaller meshes have one level.
constexpr size_t least_triangles = 6;
/// Up to this size a level is one group, and so has no inner borders to keep.
constexpr size_t whole_triangles = 2048;
constexpr size_t group_clusters = 24;
/// The share of its triangles that a group keeps. Finer steps are worth their memory where many pieces share it.
constexpr float kept_share = 0.5F;
constexpr float instanced_kept_share = 0.8F;
/// Triangles that are the size of a square this wide cost less than their pixels do, and are left as they are.
constexpr float large_triangle_pixels = 6;
/// Tolerances rise in steps, so that the cheapest collapses come first.
constexpr float tolerance_step = 1.41F;
constexpr float instanced_tolerance_step = 1.19F;
/// As a share of the group's size.
constexpr float last_tolerance = 0.6F;
/// A group with locked borders gives up sooner: its neighbours' turn will free them.
constexpr float last_inner_tolerance = 0.03F;
/// From this share of its size on, a mesh's error may be a good part of its silhouette.
constexpr float coarse_tolerance = 0.02F;

std::vector<PackedVertex> pack_vertices(const Geometry& geometry, Hierarchy& hierarchy) {
  if (!geometry.uv1.empty()) {
    Box range;
    for (const vec2& uv : geometry.uv1) range.add(vec3(uv, 0));
    hierarchy.uv1_offset = range.min;
    hierarchy.uv1_scale = max(vec2(range.size()), std::numeric_limits<float>::min());
  }
  std::vector<PackedVertex> vertices(geometry.positions.size());
  for (size_t id = 0; id < vertices.size(); ++id) {
    const vec2 uv = geometry.uv0.empty() ? vec2(0) : geometry.uv0[id];
    const vec2 uv1 = geometry.uv1.empty() ? vec2(0) : (geometry.uv1[id] - hierarchy.uv1_offset) / hierarchy.uv1_scale;
    vertices[id] = {
        geometry.positions[id],
        {shared::encode_frame(geometry.normals[id], geometry.tangents.empty() ? any_tangent : geometry.tangents[id]),
         uv.x, uv.y, packUnorm2x16(uv1), pack_color(geometry.colors.empty() ? vec4(1) : geometry.colors[id])}};
  }
  return vertices;
}

/// The indices, with each vertex replaced by the first that equals it.
std::vector<uint32_t> shared_indices(std::span<const uint32_t> indices, std::span<const PackedVertex> vertices) {
  std::vector<uint32_t> shared(indices.size());
  meshopt_generateShadowIndexBuffer(shared.data(), indices.data(), indices.size(), vertices.data(), vertices.size(),
                                    sizeof(PackedVertex), sizeof(PackedVertex));
  return shared;
}

size_t live_faces(const Surface& surface) {
  return surface.faces.size() - size_t(std::ranges::count_if(surface.faces, &Face::removed));
}

/// Whether another mesh may go on at the point.
bool is_held(const SurfacePoint& point) {
  return point.locked || point.on_outline || point.strictness >= seam_strictness;
}

vec4 sphere_around(std::span<const vec4> spheres) {
  const meshopt_Bounds bounds =
      meshopt_computeSphereBounds(&spheres[0].x, spheres.size(), sizeof(vec4), &spheres[0].w, sizeof(vec4));
  vec4 around(bounds.center[0], bounds.center[1], bounds.center[2], 0);
  // With a margin for rounding: a group that seemed further away than its child would leave a hole.
  for (const vec4& sphere : spheres)
    around.w = std::max(around.w, (distance(vec3(around), vec3(sphere)) + sphere.w) * 1.0001F);
  return around;
}

/// Copies a face with its witnesses to another surface, where its corners are `points`.
void copy_face(const Surface& from, uint32_t id, const uvec3& points, Surface& to) {
  Face& face = to.faces.emplace_back(from.faces[id]);
  face.points = points;
  for (uint32_t at = std::exchange(face.first_witness, no_index); at != no_index; at = from.witnesses[at].next) {
    to.witnesses.push_back(from.witnesses[at]);
    to.witnesses.back().next = std::exchange(face.first_witness, uint32_t(to.witnesses.size() - 1));
  }
}

class Builder {
 public:
  Builder(const Mesh& mesh, const MeshUse& use, std::span<const Material> materials, const Swatches& swatches,
          std::span<const PackedVertex> vertices, Hierarchy& hierarchy)
      : hierarchy_(hierarchy),
        instanced_(use.instanced),
        painter_(mesh.geometry, vertices, use.materials, materials, swatches),
        looks_(painter_.looks()),
        surface_(make_surface(mesh.geometry.positions, shared_indices(mesh.geometry.indices, vertices))),
        original_(surface_),
        scratch_(surface_.points.size(), no_index) {
    surface_.looks = looks_;
    surface_.uvs = mesh.geometry.uv0.empty() ? mesh.geometry.uv1 : mesh.geometry.uv0;
    surface_.colors = mesh.geometry.colors;
    if (surface_.uvs.empty()) {
      for (Look& look : looks_) look.detail = 0;
    }
    const Neighbours neighbours = find_neighbours(surface_);
    find_regions(surface_, neighbours, surface_.uvs.empty() ? std::vector<vec3>() : painter_.vertex_tones(), looks_);
    for (size_t id = 0; id < mesh.on_cut.size(); ++id) surface_.points[id].locked = mesh.on_cut[id] != 0;
    if (mesh.on_cut.empty()) hold_outline(surface_, use.meets);
    hold_borders(surface_, neighbours, use.self_contained);
    if (std::ranges::none_of(surface_.points, is_held)) silhouette_.emplace(surface_, all_ids(surface_.faces.size()));
  }

  void run() {
    std::vector<uint32_t> pending = add_clusters(0, no_index, 0);
    for (bool progress = true; progress && !clumped_;) {
      progress = false;
      const std::vector<std::vector<uint32_t>> groups = form_groups(pending);
      const std::vector<uint8_t> shared = find_shared_points(groups);
      pending.clear();
      for (const std::vector<uint32_t>& group : groups) {
        const std::vector<uint32_t> coarser = simplify_group(group, shared, groups.size() == 1);
        progress |= !coarser.empty();
        std::ranges::copy(coarser.empty() ? group : coarser, std::back_inserter(pending));
      }
      if (groups.size() == 1) {
        group_size_ = std::numeric_limits<size_t>::max();
      } else if (!progress) {
        group_size_ *= 4;
        progress = true;
      }
    }
    std::ranges::stable_sort(hierarchy_.clusters, {}, [](const auto& c) { return std::pair(c.level, c.group); });
  }

 private:
  std::span<const uint32_t> faces_of(uint32_t cluster) const {
    return std::span(face_of_triangle_)
        .subspan(hierarchy_.clusters[cluster].first_triangle, hierarchy_.clusters[cluster].triangle_count);
  }

  std::vector<uint32_t> corner_points(std::span<const uint32_t> clusters) const {
    std::vector<uint32_t> points;
    for (const uint32_t cluster : clusters) {
      for (const uint32_t face : faces_of(cluster)) {
        for (int corner = 0; corner < 3; ++corner) points.push_back(surface_.faces[face].points[corner]);
      }
    }
    return points;
  }

  /// Makes clusters of the faces from `first_face` on.
  std::vector<uint32_t> add_clusters(uint32_t first_face, uint32_t finer_group, uint32_t level) {
    const float error = finer_group == no_index ? 0 : hierarchy_.groups[finer_group].error;
    std::vector<PackedVertex> corners;
    for (uint32_t id = first_face; id < surface_.faces.size(); ++id) {
      std::ranges::copy(painter_.paint(surface_, id, original_, error), std::back_inserter(corners));
    }
    const auto first_cluster = uint32_t(hierarchy_.clusters.size());
    for (const uint32_t triangle : append_clusters(corners, hierarchy_)) {
      face_of_triangle_.push_back(first_face + triangle);
      uint8_t& on_outline = hierarchy_.on_outline.emplace_back();
      for (int corner = 0; corner < 3; ++corner) {
        const SurfacePoint& point = surface_.points[surface_.faces[first_face + triangle].points[corner]];
        if (is_held(point)) on_outline |= uint8_t(1 << corner);
      }
    }
    std::vector<uint32_t> added;
    for (uint32_t id = first_cluster; id < hierarchy_.clusters.size(); ++id) {
      hierarchy_.clusters[id].finer_group = finer_group;
      hierarchy_.clusters[id].level = level;
      added.push_back(id);
    }
    return added;
  }

  std::vector<std::vector<uint32_t>> form_groups(const std::vector<uint32_t>& clusters) const {
    const std::vector<uint32_t> points = corner_points(clusters);
    if (points.size() <= whole_triangles * 3 || clusters.size() <= group_size_) return {clusters};
    std::vector<uint32_t> counts;
    counts.reserve(clusters.size());
    for (const uint32_t cluster : clusters) counts.push_back(hierarchy_.clusters[cluster].triangle_count * 3);
    std::vector<uint32_t> group_of(clusters.size());
    std::vector<std::vector<uint32_t>> groups(meshopt_partitionClusters(
        group_of.data(), points.data(), points.size(), counts.data(), clusters.size(), &surface_.points[0].position.x,
        surface_.points.size(), sizeof(SurfacePoint), group_size_));
    for (size_t at = 0; at < clusters.size(); ++at) groups[group_of[at]].push_back(clusters[at]);
    return groups;
  }

  std::vector<uint8_t> find_shared_points(std::span<const std::vector<uint32_t>> groups) {
    std::vector<uint8_t> users(surface_.points.size());
    for (const std::vector<uint32_t>& group : groups) {
      std::vector<uint32_t> points = corner_points(group);
      for (const uint32_t point : compact(points, scratch_)) users[point] = std::min(users[point] + 1, 2);
    }
    for (uint8_t& count : users) count /= 2;
    return users;
  }

  /// The group with the least bounds and error that hold those of the clusters' finer groups.
  Hierarchy::Group enclose(std::span<const uint32_t> clusters) const {
    std::vector<vec4> spheres;
    float error = 0;
    for (const uint32_t id : clusters) {
      const Hierarchy::Cluster& cluster = hierarchy_.clusters[id];
      if (cluster.finer_group == no_index) {
        spheres.push_back(cluster.sphere);
        continue;
      }
      spheres.push_back(hierarchy_.groups[cluster.finer_group].sphere);
      error = std::max(error, hierarchy_.groups[cluster.finer_group].error);
    }
    return {sphere_around(spheres), error};
  }

  /// Returns the coarser clusters; none if the group cannot be reduced.
  std::vector<uint32_t> simplify_group(std::span<const uint32_t> clusters, std::span<const uint8_t> shared,
                                       bool whole) {
    std::vector<uint32_t> corners = corner_points(clusters);
    const std::vector<uint32_t> points = compact(corners, scratch_);
    Surface part{
        gather(surface_.points, points), {}, {}, surface_.looks, surface_.uvs, surface_.colors, surface_.bounds};
    for (size_t at = 0; at < points.size(); ++at) part.points[at].locked |= shared[points[at]] != 0;
    uint32_t level = 0;
    for (const uint32_t cluster : clusters) {
      level = std::max(level, hierarchy_.clusters[cluster].level + 1);
      for (const uint32_t face : faces_of(cluster)) {
        const size_t at = part.faces.size() * 3;
        copy_face(surface_, face, {corners[at], corners[at + 1], corners[at + 2]}, part);
      }
    }

    Hierarchy::Group group = enclose(clusters);
    if (!reduce(part, group, whole)) return {};
    const auto store_points = [&](std::span<const SurfacePoint> from) {
      for (size_t at = 0; at < points.size(); ++at) {
        if (from[at].locked) continue;
        SurfacePoint& point = surface_.points[points[at]] = from[at];
        // Districts and visible sets go by the bounds at full detail.
        point.position = clamp(point.position, surface_.bounds.min, surface_.bounds.max);
      }
    };
    const std::vector<SurfacePoint> on_original = part.points;
    // Parts that meet others are mostly flat, and bending their faces would only widen their cones.
    if (std::ranges::none_of(part.points, &SurfacePoint::on_outline)) original_.refit(part, group.error);
    if (whole && !keep_silhouette(part, group)) return {};
    store_points(part.points);
    const auto first_face = uint32_t(surface_.faces.size());
    for (uint32_t id = 0; id < part.faces.size(); ++id) {
      const uvec3 local = part.faces[id].points;
      if (!part.faces[id].removed()) copy_face(part, id, {points[local.x], points[local.y], points[local.z]}, surface_);
    }
    const auto group_id = uint32_t(hierarchy_.groups.size());
    hierarchy_.groups.push_back(group);
    for (const uint32_t cluster : clusters) hierarchy_.clusters[cluster].group = group_id;
    std::vector<uint32_t> coarser = add_clusters(first_face, group_id, level);
    // The next level simplifies better from the original's points, and with no borders it need not match this one.
    if (whole) store_points(on_original);
    return coarser;
  }

  /// Makes a coarse level cover as much as the mesh does, as a clump if it has lost too much. Fails if that has too.
  bool keep_silhouette(Surface& part, Hierarchy::Group& group) {
    if (!silhouette_ || group.error < 2 * group.sphere.w * coarse_tolerance) return true;
    const std::vector<uint32_t> faces = all_ids(part.faces.size());
    silhouette_->restore(part, faces, group.error);
    if (silhouette_->kept_by(part, faces)) return true;
    if (faces.size() <= clump_triangles || live_faces(part) == 0) return false;
    group.error = std::max(group.error, turn_into_clump(part, *silhouette_));
    clumped_ = true;
    return silhouette_->kept_by(part, all_ids(clump_triangles));
  }

  /// Raises the group's error until the part has lost its share of faces. Fails if it loses too few to be a level.
  bool reduce(Surface& part, Hierarchy::Group& group, bool whole) const {
    const auto before = float(part.faces.size());
    const float target = before * (whole && instanced_ ? instanced_kept_share : kept_share);
    const float size = 2 * group.sphere.w;
    const float step = instanced_ ? instanced_tolerance_step : tolerance_step;
    const float limit = size * (whole ? last_tolerance : last_inner_tolerance);
    Collapser collapser(part);
    float left = before;
    float area = 0;
    for (uint32_t id = 0; id < part.faces.size(); ++id) area += part.shape(id).area;
    const float earliest = std::sqrt(area / before) / large_triangle_pixels;
    float tolerance = std::max(group.error * step, earliest / 2);
    while ((left > target || group.error < earliest) && tolerance > 0 && tolerance < limit) {
      reduce_loose_parts(part, tolerance);
      collapser.run(tolerance);
      left = float(live_faces(part));
      group.error = tolerance;
      tolerance *= tolerance < earliest ? 2 : step;
    }
    return left <= before * 0.85F;
  }

  Hierarchy& hierarchy_;
  bool instanced_;
  Painter painter_;
  std::vector<Look> looks_;
  Surface surface_;  ///< Holds the faces of every level.
  Original original_;
  std::optional<Silhouette> silhouette_;  ///< Of a mesh that stands alone.
  std::vector<uint32_t> face_of_triangle_;
  std::vector<uint32_t> scratch_;
  size_t group_size_ = group_clusters;
  bool clumped_ = false;  ///< Nothing is coarser than a clump.
};

}  // namespace

Hierarchy build_hierarchy(const Mesh& mesh, const MeshUse& use, std::span<const Material> materials,
                          const Swatches& swatches) {
  Hierarchy hierarchy;
  const std::vector<PackedVertex> vertices = pack_vertices(mesh.geometry, hierarchy);
  if (use.materials.empty() || mesh.geometry.triangle_count() < least_triangles) {
    append_clusters(gather(vertices, mesh.geometry.indices), hierarchy);
    hierarchy.on_outline.assign(hierarchy.triangles.size(), use.self_contained && !any(use.meets) ? 0 : 0b111);
  } else {
    Builder(mesh, use, materials, swatches, vertices, hierarchy).run();
  }
  return hierarchy;
}

}  // namespace sightline::bake::lod
