#include "bake/geometry/sketch.hpp"

#include <algorithm>

#include "bake/geometry/clumps.hpp"
#include "bake/geometry/clusters.hpp"
#include "bake/geometry/collapser.hpp"
#include "bake/geometry/features.hpp"
#include "bake/geometry/loose_parts.hpp"
#include "bake/geometry/original.hpp"
#include "pack/format.hpp"

namespace sightline::bake::lod {
namespace {

constexpr uint32_t plain_samples = 8;
constexpr uint32_t cutout_samples = 64;
/// A glow below this is none.
constexpr float least_glow = 1.F / 512;

/// Sums over the samples of one triangle that the material does not cut away.
struct Samples {
  float count = 0;
  vec3 color{0};
  vec3 tone{0};
  vec3 emissive{0};
  vec2 metallic_roughness{0};
};

Samples sample_triangle(const std::array<Paint, 3>& corners, uint32_t count, const Material& material,
                        const Swatches& swatches) {
  Samples sum;
  for (uint32_t n = 0; n < count; ++n) {
    const Paint paint = Paint::mix(corners, spread_over_triangle(n));
    const vec4 color =
        pack::from_pack(material.base_color) * paint.color * swatches.sample(material.base_color_texture.get(), paint);
    if (material.alpha_mode == pack::AlphaMode::cutout && color.a < material.alpha_cutoff) continue;
    const vec4 data = swatches.sample(material.metallic_roughness_texture.get(), paint);
    sum.count += 1;
    sum.color += vec3(color);
    sum.tone += sqrt(vec3(color));
    sum.emissive += pack::from_pack(material.emissive) * vec3(swatches.sample(material.emissive_texture.get(), paint));
    sum.metallic_roughness += vec2(material.metallic * data.b, material.roughness * data.g);
  }
  return sum;
}

void add_triangle(const Hierarchy& mesh, const uvec3& vertices, uint8_t on_outline, const Material& material,
                  const Swatches& swatches, Sketch& sketch) {
  SketchTriangle triangle{.on_outline = on_outline};
  std::array<Paint, 3> paints;
  for (int corner = 0; corner < 3; ++corner) {
    const shared::VertexAttributes& attributes = mesh.attributes[vertices[corner]];
    triangle.corners[corner] = mesh.positions[vertices[corner]];
    triangle.normal += shared::decode_normal(attributes.frame);
    paints[corner] = {{attributes.u, attributes.v},
                      mesh.uv1_offset + mesh.uv1_scale * glm::unpackUnorm2x16(attributes.uv1),
                      unpack_color(attributes.color)};
  }
  const uint32_t count = material.alpha_mode == pack::AlphaMode::cutout ? cutout_samples : plain_samples;
  const Samples sum = sample_triangle(paints, count, material, swatches);
  const Shape shape(triangle.corners, 0, 0);
  if (sum.count == 0 || shape.area == 0) return;

  triangle.normal = direction_or(triangle.normal, shape.normal);
  triangle.color = sum.color / sum.count;
  const vec2 steps = round(clamp(sum.metallic_roughness / sum.count, 0.F, 1.F) *
                           vec2(Finish::metallic_steps, Finish::roughness_steps));
  triangle.finish = {sum.emissive / sum.count, uint8_t(steps.x), uint8_t(steps.y), material.double_sided,
                     material.unlit};

  const float scale = std::sqrt(sum.count / float(count));
  if (scale < 1) {
    for (vec3& corner : triangle.corners) corner = mix(shape.center(), corner, scale);
    triangle.on_outline = 0;
  }
  const vec3 tone_variance = triangle.color - sum.tone * sum.tone / (sum.count * sum.count);
  const float pattern = std::min(std::sqrt(std::max(largest(tone_variance), 0.F)) / full_tone_step, 1.F);
  sketch.least_error = std::max(sketch.least_error, shape.width() * std::max(pattern, 1 - scale));
  sketch.triangles.push_back(triangle);
}

float mean_area_at(const Hierarchy& mesh, float tolerance, bool two_sided) {
  std::vector<Blind> blinds;
  for (const Hierarchy::Cluster& cluster : mesh.clusters) {
    if (!mesh.shows(cluster, tolerance)) continue;
    const vec3* positions = &mesh.positions[cluster.first_vertex];
    for (const glm::u8vec3& t : mesh.triangles_of(cluster))
      blinds.push_back({{positions[t.x], positions[t.y], positions[t.z]}, two_sided});
  }
  return Silhouette(blinds).mean_area();
}

/// A mesh's coarsest levels stay within its bounds, and so cover a little less than it does. A sketch need not.
void restore_area(const Hierarchy& mesh, float tolerance, bool two_sided, Sketch& sketch) {
  if (std::ranges::none_of(mesh.groups, [&](const auto& group) { return group.error <= tolerance; })) return;
  const float area = mean_area_at(mesh, tolerance, two_sided);
  if (area == 0) return;
  const Box bounds = bounds_of(mesh.positions);
  const float size = largest(bounds.size());
  const float scale = std::clamp(std::sqrt(mean_area_at(mesh, std::min(tolerance, size / 64), two_sided) / area), 1.F,
                                 1 + std::min(tolerance / size, 0.5F));
  for (SketchTriangle& triangle : sketch.triangles) {
    for (vec3& corner : triangle.corners) corner = mix(bounds.center(), corner, scale);
  }
}

/// Corners are rounded to a fine grid, which makes the pack smaller and welds the outlines of pieces that touch. Other
/// corners that fall together by chance stay apart, or a field of balls would be taken for one large thing.
Surface weld_sketch(std::span<const SketchTriangle> triangles, float grid) {
  const auto rounded = [&](const vec3& position) { return round(position / grid) * grid; };
  std::vector<vec3> positions;
  positions.reserve(triangles.size() * 3);
  for (const SketchTriangle& triangle : triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const vec3 position = triangle.corners[corner];
      positions.push_back((triangle.on_outline & (1 << corner)) != 0 ? rounded(position) : position);
    }
  }
  Surface surface = make_surface(positions, all_ids(positions.size()));
  for (SurfacePoint& point : surface.points) point.position = rounded(point.position);
  for (Face& face : surface.faces) {
    for (int corner = 0; corner < 3; ++corner) {
      if ((triangles[face.look].on_outline & (1 << corner)) == 0) continue;
      SurfacePoint& point = surface.points[face.points[corner]];
      point.on_outline = true;
      point.strictness = outline_strictness;
    }
  }
  return surface;
}

SketchTriangle read_face(const Surface& surface, uint32_t id, std::span<const SketchTriangle> sources,
                         const Original& original, float tolerance) {
  const Face& face = surface.faces[id];
  const Shape shape = surface.shape(id);
  SketchTriangle triangle = sources[face.look];
  triangle.corners = shape.corners;
  triangle.on_outline = 0;
  for (int corner = 0; corner < 3; ++corner) {
    if (surface.points[face.points[corner]].on_outline) triangle.on_outline |= uint8_t(1 << corner);
  }
  if (!face.mixed) return triangle;
  if (dot(triangle.normal, shape.normal) < 0.7F) triangle.normal = shape.normal;

  std::vector<Original::Hit> hits;
  original.look_through(shape, tolerance, hits);
  if (hits.empty()) return triangle;
  triangle.normal = triangle.color = triangle.finish.emissive = vec3(0);
  for (const Original::Hit& hit : hits) {
    triangle.normal += sources[hit.face].normal;
    triangle.color += sources[hit.face].color / float(hits.size());
    triangle.finish.emissive += sources[hit.face].finish.emissive / float(hits.size());
  }
  triangle.normal = direction_or(triangle.normal, shape.normal);
  return triangle;
}

}  // namespace

uint64_t Finish::kind(float steps_per_stop) const {
  uint64_t bits = metallic | (roughness << 3) | (int(double_sided) << 7) | (int(unlit) << 8) | (int(casts_shadow) << 9);
  if (largest(emissive) < least_glow) return bits;
  for (int channel = 0; channel < 3; ++channel) {
    // A channel far below the brightest hardly changes the hue.
    const float stops = std::log2(std::max(emissive[channel], largest(emissive) / 32) / least_glow) + 6;
    bits |= uint64_t(std::min(stops * steps_per_stop, 1023.F)) << (10 + 10 * channel);
  }
  return bits;
}

Material Finish::material() const {
  Material material;
  material.name = "proxy";
  material.double_sided = double_sided;
  material.unlit = unlit;
  material.base_color = {1, 1, 1, 1};
  material.emissive = pack::to_pack(largest(emissive) < least_glow ? vec3(0) : emissive);
  material.metallic = float(metallic) / metallic_steps;
  material.roughness = float(roughness) / roughness_steps;
  return material;
}

Sketch sketch_mesh(const Hierarchy& mesh, float tolerance, const Material& material, const Swatches& swatches) {
  Sketch sketch;
  for (const Hierarchy::Cluster& cluster : mesh.clusters) {
    if (!mesh.shows(cluster, tolerance)) continue;
    for (uint32_t id = cluster.first_triangle; id < cluster.first_triangle + cluster.triangle_count; ++id) {
      add_triangle(mesh, uvec3(mesh.triangles[id]) + cluster.first_vertex, mesh.on_outline[id], material, swatches,
                   sketch);
    }
  }
  if (std::ranges::none_of(sketch.triangles, &SketchTriangle::on_outline))
    restore_area(mesh, tolerance, material.double_sided, sketch);
  return sketch;
}

std::vector<SketchTriangle> simplify_sketch(std::span<const SketchTriangle> triangles, float tolerance) {
  if (triangles.empty()) return {};
  Surface surface = weld_sketch(triangles, std::exp2(std::floor(std::log2(tolerance / 32))));
  std::vector<Look> looks;
  looks.reserve(triangles.size());
  for (const SketchTriangle& triangle : triangles) {
    looks.push_back(
        {.tone = sqrt(triangle.color), .kind = triangle.finish.kind(), .two_sided = triangle.finish.double_sided});
  }
  surface.looks = looks;
  close_joints(surface, tolerance / 3);
  const Neighbours neighbours = find_neighbours(surface);
  find_regions(surface, neighbours, {}, looks);
  hold_borders(surface, neighbours, true);
  Original original(surface);
  const std::vector<std::vector<uint32_t>> shapeless = take_out_shapeless_parts(surface, tolerance);
  for (const std::vector<uint32_t>& part : shapeless) original.forget(part);
  drop_degenerate_faces(surface);

  const std::vector<SlimPart> slim = hold_slim_parts(surface, tolerance);
  Collapser collapser(surface);
  for (const float share : {0.3F, 1.F}) collapser.run(tolerance * share);
  for (const SlimPart& part : slim) part.silhouette.restore(surface, part.faces, tolerance / 2);

  std::vector<SketchTriangle> simplified = make_clumps(triangles, shapeless, tolerance);
  for (uint32_t id = 0; id < surface.faces.size(); ++id) {
    if (!surface.faces[id].removed() && surface.shape(id).area > 0)
      simplified.push_back(read_face(surface, id, triangles, original, tolerance));
  }
  return simplified;
}

}  // namespace sightline::bake::lod
