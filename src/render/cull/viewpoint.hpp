// A frame's views, checked and moved into relative space.
#pragma once

#include "render/records.h"
#include "sightline/renderer.hpp"

namespace sightline::render {

struct Viewpoint {
  Viewpoint(std::span<const View> views, VkExtent2D target_extent, float occlusion_margin_m);

  /// Where the rays of the picture start. An orthographic view has no such points, so no baked set holds for it.
  std::span<const dvec3> ray_origins() const { return std::span(origins).first(is_perspective ? eye_count : 0); }

  VkExtent2D extent;
  uint32_t eye_count;
  dvec3 camera{0};  ///< Between the eyes.
  std::array<dvec3, shared::max_views> origins{};
  std::array<shared::Eye, shared::max_views> eyes{};
  bool is_perspective = true;
  /// The size of a pixel: in metres at a distance of 1 m, or at any distance in an orthographic view.
  float pixel_size = std::numeric_limits<float>::max();
};

}  // namespace sightline::render
