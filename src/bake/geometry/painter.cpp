#include "bake/geometry/painter.hpp"

#include <algorithm>

namespace sightline::bake::lod {
namespace {

constexpr uint32_t color_samples = 4;
/// The unevenness of tone from which a texture counts as fully detailed, and that below which it counts as plain.
constexpr float full_detail = 0.04F;
constexpr float no_detail = 0.012F;
/// A coarse face keeps its own attributes while they are this close: a cosine, and a difference of tone.
constexpr float same_normal = 0.995F;
constexpr float same_tone = 0.015F;

float tone_gap(const vec3& a, const vec3& b) { return largest(abs(sqrt(a) - sqrt(b))); }

bool same_texture(const pack::TextureUseT* a, const pack::TextureUseT* b) {
  if (a == nullptr || b == nullptr) return a == b;
  const auto fields = [](const pack::TextureUseT& use) {
    return std::tuple(use.texture, use.second_uv_set, use.offset.x(), use.offset.y(), use.u_axis.x(), use.u_axis.y(),
                      use.v_axis.x(), use.v_axis.y());
  };
  return fields(*a) == fields(*b);
}

}  // namespace

Painter::Painter(const Geometry& geometry, std::span<const PackedVertex> vertices, std::span<const uint32_t> used,
                 std::span<const Material> materials, const Swatches& swatches)
    : geometry_(geometry),
      vertices_(vertices),
      swatches_(swatches),
      texture_(materials[used[0]].base_color_texture.get()) {
  for (const uint32_t id : used) {
    const Material& material = materials[id];
    texture_varies_ |= !same_texture(texture_, material.base_color_texture.get());
    other_textures_ |= material.normal_texture || material.occlusion_texture || material.emissive_texture ||
                       material.metallic_roughness_texture || material.alpha_mode != pack::AlphaMode::opaque;
    two_sided_ &= material.double_sided;
  }
}

uvec3 Painter::vertices_of(uint32_t triangle) const {
  return {geometry_.indices[triangle * 3], geometry_.indices[triangle * 3 + 1], geometry_.indices[triangle * 3 + 2]};
}

std::array<Paint, 3> Painter::paints_of(const uvec3& vertices) const {
  std::array<Paint, 3> paints;
  for (int corner = 0; corner < 3; ++corner) {
    if (!geometry_.uv0.empty()) paints[corner].uv0 = geometry_.uv0[vertices[corner]];
    if (!geometry_.uv1.empty()) paints[corner].uv1 = geometry_.uv1[vertices[corner]];
    if (!geometry_.colors.empty()) paints[corner].color = geometry_.colors[vertices[corner]];
  }
  return paints;
}

vec3 Painter::texel_at(const Paint& paint, float texels) const {
  // With no one texture to go by, different places in it are taken to have different colours.
  if (texture_varies_) return {fract(paint.uv0), glm::fract(4 * (paint.uv0.x + paint.uv0.y))};
  return swatches_.sample(texture_, paint, texels);
}

/// Second differences are blind to the smooth ramps of a palette, which may slide unseen.
float Painter::detail_of(const std::array<Paint, 3>& corners) const {
  if (texture_varies_ || other_textures_) return 1;
  const Paint center = Paint::mix(corners, vec3(1.F / 3));
  vec3 around(0);
  for (int corner = 0; corner < 3; ++corner) {
    vec3 weights(0.1F);
    weights[corner] = 0.8F;
    around += texel_at(Paint::mix(corners, weights)) / 3.F;
  }
  const vec3 beside = (texel_at(center, -1) + texel_at(center, 1)) / 2.F;
  const float unevenness = std::max(tone_gap(texel_at(center), around), tone_gap(texel_at(center), beside));
  return std::clamp((unevenness - no_detail) / (full_detail - no_detail), 0.F, 2.F);
}

std::vector<Look> Painter::looks() const {
  std::vector<Look> looks(geometry_.triangle_count());
  for (uint32_t id = 0; id < looks.size(); ++id) {
    const std::array<Paint, 3> corners = paints_of(vertices_of(id));
    vec3 sum(0);
    for (uint32_t n = 0; n < color_samples; ++n) sum += color_at(Paint::mix(corners, spread_over_triangle(n)));
    looks[id] = {.tone = sqrt(sum / float(color_samples)), .detail = detail_of(corners), .two_sided = two_sided_};
  }
  return looks;
}

std::vector<vec3> Painter::vertex_tones() const {
  std::vector<vec3> tones(geometry_.triangle_count());
  for (uint32_t id = 0; id < tones.size(); ++id) {
    tones[id] = sqrt(vec3(Paint::mix(paints_of(vertices_of(id)), vec3(1.F / 3)).color));
  }
  return tones;
}

std::array<PackedVertex, 3> Painter::paint(const Surface& surface, uint32_t face_id, const Original& original,
                                           float error) const {
  const Face& face = surface.faces[face_id];
  std::array<PackedVertex, 3> corners;
  for (int corner = 0; corner < 3; ++corner) {
    corners[corner] = {surface.points[face.points[corner]].position, vertices_[face.vertices[corner]].attributes};
  }
  if (!face.mixed || face.displaced) return corners;
  std::vector<Original::Hit> hits;
  original.look_through(surface.shape(face_id), error, hits);
  if (hits.empty()) return corners;
  turn_normals(face.vertices, hits, corners);
  if (surface.looks[face.look].detail < 0.5F && !texture_varies_) recolor(face.vertices, hits, corners);
  return corners;
}

void Painter::turn_normals(const uvec3& vertices, std::span<const Original::Hit> hits,
                           std::span<PackedVertex> corners) const {
  const auto normal_at = [&](const uvec3& ids, const vec3& weights) {
    return mat3(geometry_.normals[ids.x], geometry_.normals[ids.y], geometry_.normals[ids.z]) * weights;
  };
  vec3 sum(0);
  for (const Original::Hit& hit : hits) sum += normal_at(vertices_of(hit.face), hit.weights);
  const vec3 own = direction_or(normal_at(vertices, vec3(1)), geometry_.normals[vertices.x]);
  const vec3 mean = direction_or(sum, own);
  if (dot(own, mean) >= same_normal) return;
  for (int corner = 0; corner < 3; ++corner) {
    const vec4 tangent = geometry_.tangents.empty() ? any_tangent : geometry_.tangents[vertices[corner]];
    corners[corner].attributes.frame = shared::encode_frame(mean, tangent);
  }
}

/// A vertex colour can only darken, so the face takes a texel that is at least as bright as the mean, if there is one.
void Painter::recolor(const uvec3& vertices, std::span<const Original::Hit> hits,
                      std::span<PackedVertex> corners) const {
  const auto paint_at = [&](const Original::Hit& hit) {
    return Paint::mix(paints_of(vertices_of(hit.face)), hit.weights);
  };
  const std::array<Paint, 3> own = paints_of(vertices);
  vec3 mean(0);
  vec3 own_mean(0);
  vec3 own_tint(0);
  for (const Original::Hit& hit : hits) {
    const Paint paint = Paint::mix(own, hit.probe);
    mean += color_at(paint_at(hit)) / float(hits.size());
    own_mean += color_at(paint) / float(hits.size());
    own_tint += vec3(paint.color) / float(hits.size());
  }
  if (tone_gap(mean, own_mean) <= same_tone) return;

  const Paint best = paint_at(std::ranges::min(hits, {}, [&](const Original::Hit& hit) {
    const vec3 texel = texel_at(paint_at(hit));
    return tone_gap(min(texel, mean), mean) + tone_gap(texel, mean) / 16;
  }));
  const vec3 tint = mean / max(texel_at(best), 1e-4F);
  for (int corner = 0; corner < 3; ++corner) {
    // The ramp across the face stays.
    const vec3 ramp = (vec3(own[corner].color) + 1e-3F) / (own_tint + 1e-3F);
    corners[corner].attributes.u = best.uv0.x;
    corners[corner].attributes.v = best.uv0.y;
    corners[corner].attributes.color = pack_color({tint * ramp, own[corner].color.a});
  }
}

}  // namespace sightline::bake::lod
