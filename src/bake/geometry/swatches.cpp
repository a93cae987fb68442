#include "bake/geometry/swatches.hpp"

#include "bake/textures/srgb.hpp"
#include "pack/format.hpp"

namespace sightline::bake::lod {
namespace {

constexpr uint32_t swatch_side = 256;

uint32_t wrap(float coordinate, pack::Wrap mode, uint32_t side) {
  if (mode == pack::Wrap::repeat) coordinate = glm::fract(coordinate);
  if (mode == pack::Wrap::mirror) coordinate = 1 - std::abs(2 * glm::fract(coordinate / 2) - 1);
  return coordinate > 0 ? uint32_t(std::min(coordinate * float(side), float(side - 1))) : 0;
}

}  // namespace

Paint Paint::mix(const std::array<Paint, 3>& corners, const vec3& weights) {
  const auto blend = [&](auto member) {
    return corners[0].*member * weights.x + corners[1].*member * weights.y + corners[2].*member * weights.z;
  };
  return {blend(&Paint::uv0), blend(&Paint::uv1), blend(&Paint::color)};
}

vec3 spread_over_triangle(uint32_t n) {
  // Roberts' R2 sequence, folded into the triangle. It starts at the centre.
  vec2 p = fract(1.F / 3 + float(n) * vec2(0.75487767F, 0.56984029F));
  if (p.x + p.y > 1) p = 1.F - p;
  return {1 - p.x - p.y, p.x, p.y};
}

vec4 Swatches::sample(const pack::TextureUseT* use, const Paint& paint, float texels) const {
  if (use == nullptr) return vec4(1);
  const Texture& texture = textures_[use->texture];
  Slot& slot = slots_[use->texture];
  tbb::collaborative_call_once(slot.decoded, [&] { slot.image = decode_texture(texture, swatch_side); });

  using pack::from_pack;
  const Image& image = slot.image;
  const vec2 uv = use->second_uv_set ? paint.uv1 : paint.uv0;
  const vec2 at = uv.x * from_pack(use->u_axis) + uv.y * from_pack(use->v_axis) + from_pack(use->offset) +
                  texels / vec2(image.width, image.height);
  const glm::u8vec4 texel =
      image.texels[wrap(at.y, use->wrap_v, image.height) * image.width + wrap(at.x, use->wrap_u, image.width)];
  return texture.kind == ImageKind::color ? vec4(linear_from_srgb(texel), float(texel.a) / 255) : vec4(texel) / 255.F;
}

}  // namespace sightline::bake::lod
