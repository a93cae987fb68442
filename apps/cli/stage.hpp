// A level on a device, ready to be drawn: what `render` and `bench` share.
#pragma once

#include "cli/level.hpp"
#include "host/offscreen.hpp"

namespace sightline::cli {

class Stage {
 public:
  explicit Stage(const DrawOptions& options);

  /// One view, or a headset's two. The field of view is the command line's, or else `fov_radians`.
  std::vector<View> views(const Transform& world_from_head, float fov_radians = default_fov_radians) const;
  /// The level's own camera, or else one that frames all of it.
  PackInfo::Camera default_camera() const;

  static constexpr float default_fov_radians = 1.04719755F;  // 60 degrees.

  OpenLevel level;
  host::Gpu gpu;
  host::Offscreen offscreen;

 private:
  double level_radius_m() const;

  const DrawOptions& options_;
};

}  // namespace sightline::cli
