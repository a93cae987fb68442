#include "render/cull/viewpoint.hpp"

#include <bit>

#include "base/error.hpp"
#include "world/place.hpp"

namespace sightline::render {
namespace {

void require_usable(const Affine& world_from_view, const mat4& clip_from_view) {
  const mat3 squares = transpose(world_from_view.linear) * world_from_view.linear - mat3(1);
  const bool is_rigid =
      length(squares[0]) + length(squares[1]) + length(squares[2]) < 0.01F && !world_from_view.mirrors();
  if (!is_rigid || !world::is_placeable(world_from_view)) {
    fail(ErrorCode::invalid_argument, "a view's transform must be rigid, and within {} km of the origin",
         world::max_coordinate_m / 1000);
  }
  const bool depth_is_reversed =
      clip_from_view[2][2] * clip_from_view[3][3] > clip_from_view[3][2] * clip_from_view[2][3];
  if (!(clip_from_view[0][0] > 0 && clip_from_view[1][1] < 0 && depth_is_reversed &&
        std::isfinite(determinant(clip_from_view)))) {
    fail(ErrorCode::invalid_argument, "a projection must have +Y down and reversed depth, as perspective() gives");
  }
}

}  // namespace

Viewpoint::Viewpoint(std::span<const View> views, VkExtent2D target_extent, float occlusion_margin_m)
    : extent(target_extent), eye_count(views.size()) {
  if (extent.width == 0 || extent.height == 0) fail(ErrorCode::invalid_argument, "the frame's extent is empty");
  for (const View& view : views) camera += from_api(view.world_from_view.origin) / double(eye_count);

  for (uint32_t i = 0; i < eye_count; ++i) {
    const Affine world_from_view = from_api(views[i].world_from_view);
    const auto clip_from_view = std::bit_cast<mat4>(views[i].clip_from_view);
    require_usable(world_from_view, clip_from_view);
    origins[i] = world_from_view.translation;
    is_perspective = clip_from_view[2][3] != 0;
    pixel_size = std::min({pixel_size, 2 / (clip_from_view[0][0] * float(extent.width)),
                           2 / (-clip_from_view[1][1] * float(extent.height))});

    const vec3 position = origins[i] - camera;
    mat4 view_from_relative = transpose(world_from_view.linear);
    view_from_relative[3] = vec4(-position * world_from_view.linear, 1);
    const mat4 clip_from_relative = clip_from_view * view_from_relative;
    const mat4 rows = transpose(clip_from_relative);
    eyes[i] = {.clip_from_relative = clip_from_relative,
               .planes = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] - rows[2],
                          rows[2]},
               .position = is_perspective ? vec4(position, 1) : vec4(world_from_view.linear[2], 0),
               .margin_clip = clip_from_view[2] * occlusion_margin_m};
  }
}

}  // namespace sightline::render
