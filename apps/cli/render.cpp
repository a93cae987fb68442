#include <format>
#include <nlohmann/json.hpp>

#include "cli/files.hpp"
#include "cli/stage.hpp"

namespace sightline::cli {
namespace {

PackInfo::Camera choose_camera(const Stage& stage, const RenderOptions& options) {
  PackInfo::Camera camera = stage.default_camera();
  if (options.eye) camera = {{.origin = *options.eye}, Stage::default_fov_radians};
  if (options.target) {
    if (*options.target == camera.world_from_view.origin)
      throw Error(ErrorCode::invalid_argument, "the eye and the target are the same point");
    camera.world_from_view = look_at(camera.world_from_view.origin, *options.target);
  }
  return camera;
}

host::Picture side_by_side(const host::Picture& left, const host::Picture& right) {
  host::Picture both{left.width + right.width, left.height};
  for (size_t row = 0; row < both.height; ++row) {
    for (const host::Picture* eye : {&left, &right}) {
      std::ranges::copy(std::span(eye->pixels).subspan(row * eye->width, eye->width), std::back_inserter(both.pixels));
    }
  }
  return both;
}

}  // namespace

Output render(const DrawOptions& draw, const RenderOptions& options) {
  if (std::error_code missing; equivalent(draw.source.level, options.picture, missing)) {
    throw Error(ErrorCode::invalid_argument,
                options.picture.string() + ": the picture would replace the level; choose another name");
  }
  Stage stage(draw);
  const PackInfo::Camera camera = choose_camera(stage, options);
  const FrameStats stats =
      stage.offscreen.draw_settled(stage.views(camera.world_from_view, camera.vertical_fov_radians));
  const std::optional<uint32_t> cell = stage.level.world.cell(stage.level.pack);
  const host::Picture picture = stage.offscreen.picture();
  write_png(options.picture, draw.stereo ? side_by_side(picture, stage.offscreen.picture(1)) : picture);

  return {{{"draw_calls", stats.draw_calls},
           {"sub_draws", stats.sub_draws},
           {"triangles", stats.triangles},
           {"cell", cell ? Json(*cell) : Json()},
           {"streamed_mib", mebibytes(stats.resident_bytes)},
           {"submit", stats.merged ? "merged" : "indirect"},
           {"candidates", stats.candidates},
           {"pieces", stats.pieces},
           {"clusters", stats.clusters},
           {"overflow_clusters", stats.overflow_clusters},
           {"lod_error_pixels", stats.lod_error_pixels},
           {"occluders",
            {{"draw_calls", stats.occluder_draw_calls},
             {"triangles", stats.occluder_triangles},
             {"hidden_pieces", stats.occluded_pieces}}},
           {"dispatches", stats.dispatches},
           {"barriers", stats.barriers},
           {"device", stage.gpu.properties.deviceName}},
          std::format("{}: {} draws, {} triangles, {} of {} pieces, on {}", options.picture.string(), stats.draw_calls,
                      grouped(stats.triangles), grouped(stats.pieces), grouped(stage.level.info.pieces),
                      stage.gpu.properties.deviceName)};
}

}  // namespace sightline::cli
