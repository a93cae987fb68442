#include "bake/visibility/cutout_mask.hpp"

#include <algorithm>

#include "bake/textures/image.hpp"
#include "pack/format.hpp"

namespace sightline::bake::visibility {
namespace {

/// The widest pixel that is provided for: 60 degrees on 256 pixels.
constexpr float pixel_radians = 1.F / 220;
/// Mips that keep a cutout's coverage, and block compression, both move alpha a little. So a texel counts as opaque
/// only when it is this far from the cutoff towards full alpha.
constexpr float alpha_margin = 0.5F;

int wrap(int64_t texel, int size, pack::Wrap mode) {
  // Sizes are powers of two.
  switch (mode) {
    case pack::Wrap::clamp:
      return int(std::clamp<int64_t>(texel, 0, size - 1));
    case pack::Wrap::mirror:
      return int(((texel & size) != 0 ? ~texel : texel) & (size - 1));
    default:
      return int(texel & (size - 1));
  }
}

/// How fast a value that is linear over a triangle can change, per metre. It rises by `a` and `b` along the edges.
float steepest_slope(const vec3& edge_a, const vec3& edge_b, float a, float b) {
  return length(a * edge_b - b * edge_a) / length(cross(edge_a, edge_b));
}

}  // namespace

CutoutMask::CutoutMask(const Scene& scene, const Material& material) : material_(material) {
  if (!material.base_color_texture) {
    mips_.push_back({.least_alpha = {255}});
    return;
  }
  const Image image = decode_texture(scene.textures[material.base_color_texture->texture], pack::max_texture_side);
  Mip mip{ivec2(image.width, image.height)};
  mip.least_alpha.reserve(image.texels.size());
  for (const glm::u8vec4& texel : image.texels) mip.least_alpha.push_back(texel.a);
  mips_.push_back(std::move(mip));

  while (mips_.back().size != ivec2(1)) {
    const Mip& fine = mips_.back();
    Mip coarse{max(fine.size / 2, 1)};
    coarse.least_alpha.assign(size_t(coarse.size.x) * coarse.size.y, 255);
    for (int y = 0; y < fine.size.y; ++y) {
      for (int x = 0; x < fine.size.x; ++x) {
        uint8_t& least = coarse.least_alpha[y / 2 * coarse.size.x + x / 2];
        least = std::min(least, fine.least_alpha[y * fine.size.x + x]);
      }
    }
    mips_.push_back(std::move(coarse));
  }
}

bool CutoutMask::solid(const Geometry& geometry) const {
  float vertex_alpha = 1;
  for (const vec4& color : geometry.colors) vertex_alpha = std::min(vertex_alpha, color.a);
  return passes(mips_.back().least_alpha[0], vertex_alpha);
}

bool CutoutMask::opaque(const Geometry& geometry, const mat3& world_from_mesh, uint32_t triangle, vec2 weights,
                        const vec3& direction_world, float distance_m) const {
  const std::span corners = std::span(geometry.indices).subspan(size_t{triangle} * 3, 3);
  const auto interpolate = [&](auto a, auto b, auto c) { return a + weights.x * (b - a) + weights.y * (c - a); };
  const std::vector<vec4>& colors = geometry.colors;
  const float vertex_alpha =
      colors.empty() ? 1 : interpolate(colors[corners[0]].a, colors[corners[1]].a, colors[corners[2]].a);

  const pack::TextureUseT* use = material_.base_color_texture.get();
  const std::vector<vec2>& uvs = use != nullptr && use->second_uv_set ? geometry.uv1 : geometry.uv0;
  if (use == nullptr || uvs.empty()) return passes(mips_.back().least_alpha[0], vertex_alpha);

  const auto uv_at = [&](int corner) {
    const vec2 uv = uvs[corners[corner]];
    return uv.x * pack::from_pack(use->u_axis) + uv.y * pack::from_pack(use->v_axis) + pack::from_pack(use->offset);
  };
  const std::array uv{uv_at(0), uv_at(1), uv_at(2)};
  const vec2 point = interpolate(uv[0], uv[1], uv[2]);
  if (!passes(least_alpha_around(point, 1), vertex_alpha)) return false;

  const vec3 edge_a = world_from_mesh * (geometry.positions[corners[1]] - geometry.positions[corners[0]]);
  const vec3 edge_b = world_from_mesh * (geometry.positions[corners[2]] - geometry.positions[corners[0]]);
  const vec2 rise_a = (uv[1] - uv[0]) * vec2(mips_[0].size);
  const vec2 rise_b = (uv[2] - uv[0]) * vec2(mips_[0].size);
  const float texels_per_m = length(
      vec2(steepest_slope(edge_a, edge_b, rise_a.x, rise_b.x), steepest_slope(edge_a, edge_b, rise_a.y, rise_b.y)));
  const float footprint_m =
      distance_m * pixel_radians / std::abs(dot(normalize(cross(edge_a, edge_b)), direction_world));
  return passes(least_alpha_around(point, footprint_m * texels_per_m), vertex_alpha);
}

bool CutoutMask::passes(uint8_t texture_alpha, float vertex_alpha) const {
  const float sure_alpha = std::max(0.F, (float(texture_alpha) / 255 - alpha_margin) / (1 - alpha_margin));
  return sure_alpha * vertex_alpha * material_.base_color.w() >= material_.alpha_cutoff;
}

uint8_t CutoutMask::least_alpha_around(vec2 uv, float footprint_texels) const {
  // Trilinear filtering reads the mips on both sides of the footprint, and the coarser one's texels cover the other's.
  size_t level = 0;
  while (level + 1 < mips_.size() && !(footprint_texels <= float(1 << level))) ++level;
  const Mip& mip = mips_[level];
  const dvec2 first = floor(dvec2(uv) * dvec2(mip.size) - 0.5);
  if (!all(lessThan(abs(first), dvec2(1e15)))) return mips_.back().least_alpha[0];

  uint8_t least = 255;
  for (const int64_t y : {int64_t(first.y), int64_t(first.y) + 1}) {
    const int row = wrap(y, mip.size.y, material_.base_color_texture->wrap_v) * mip.size.x;
    for (const int64_t x : {int64_t(first.x), int64_t(first.x) + 1}) {
      least = std::min(least, mip.least_alpha[row + wrap(x, mip.size.x, material_.base_color_texture->wrap_u)]);
    }
  }
  return least;
}

}  // namespace sightline::bake::visibility
