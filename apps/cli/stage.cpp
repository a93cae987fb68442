#include "cli/stage.hpp"

#include <glm/glm.hpp>

namespace sightline::cli {
namespace {

constexpr double eye_distance_m = 0.064;
constexpr uint32_t quest2_triangle_budget = 750'000;

glm::dvec3 vector_of(const Point& point) { return {point[0], point[1], point[2]}; }
Point point_of(const glm::dvec3& vector) { return {vector.x, vector.y, vector.z}; }

host::GpuDef gpu_def(const DrawOptions& options) {
  return {.profile = options.profile, .on_validation_message = options.validate ? print_warning : nullptr};
}

RenderSettings settings_of(const DrawOptions& options) {
  RenderSettings settings = options.settings;
  if (options.reference) {
    settings.culling = false;
    settings.lod_error_pixels = 0;
  }
  // Without culling the budget would be spent on what is not seen, and the detail would no longer be the same.
  if (options.profile == Profile::quest2 && settings.culling && !settings.triangle_budget) {
    settings.triangle_budget = quest2_triangle_budget;
  }
  if (options.occluder_overlay) settings.occlusion = Occlusion::always;
  return settings;
}

}  // namespace

Stage::Stage(const DrawOptions& options)
    : level(options.source),
      gpu(gpu_def(options)),
      offscreen(gpu, level.world,
                {.extent = options.extent,
                 .view_count = options.stereo ? 2U : 1U,
                 .renderer = {.submit = options.submit, .shading = options.shading},
                 .occluder_overlay = options.occluder_overlay}),
      options_(options) {
  offscreen.renderer().settings() = settings_of(options);
}

std::vector<View> Stage::views(const Transform& world_from_head, float fov_radians) const {
  if (options_.fov_degrees) fov_radians = glm::radians(*options_.fov_degrees);
  const float aspect = float(options_.extent.width) / float(options_.extent.height);
  // The near plane comes closer for a model that would fit in front of it.
  const auto near_m = float(std::clamp(level_radius_m() / 10, 1e-6, 0.1));
  std::vector<View> views(options_.stereo ? 2 : 1, {world_from_head, perspective(fov_radians, aspect, near_m)});
  for (size_t axis = 0; options_.stereo && axis < 3; ++axis) {
    views[0].world_from_view.origin[axis] -= world_from_head.x_axis[axis] * eye_distance_m / 2;
    views[1].world_from_view.origin[axis] += world_from_head.x_axis[axis] * eye_distance_m / 2;
  }
  return views;
}

PackInfo::Camera Stage::default_camera() const {
  if (level.info.camera) return *level.info.camera;
  const glm::dvec3 center = (vector_of(level.info.bounds.min) + vector_of(level.info.bounds.max)) / 2.0;
  const double up = std::tan(glm::radians(options_.fov_degrees.value_or(60)) / 2);
  const double narrowest = up * std::min(1.0, double(options_.extent.width) / options_.extent.height);
  const double distance_m = level_radius_m() / std::sin(std::atan(narrowest));
  return {look_at(point_of(center + normalize(glm::dvec3(0.35, 0.45, 1)) * distance_m), point_of(center)),
          default_fov_radians};
}

double Stage::level_radius_m() const {
  return distance(vector_of(level.info.bounds.min), vector_of(level.info.bounds.max)) / 2;
}

}  // namespace sightline::cli
