// Lines of sight through a level, as the renderer would show them.
#pragma once

#include <memory>
#include <vector>

#include "bake/visibility/surfaces.hpp"

struct RTCDeviceTy;
struct RTCSceneTy;
struct RTCFilterFunctionNArguments;

namespace sightline::bake::visibility {

inline constexpr float unlimited = std::numeric_limits<float>::infinity();

/// In bake space: the world, less an origin near the level that keeps floats precise.
struct Ray {
  vec3 origin{0};
  vec3 direction{0};  ///< Of unit length.
  float length_m = unlimited;

  vec3 at(float distance_m) const { return origin + distance_m * direction; }
};

/// Surfaces that are this close along a ray count as level with each other.
inline float tie_margin_m(float distance_m) { return 0.002F + 1e-4F * distance_m; }

struct Hit {
  uint32_t piece = 0;
  uint32_t triangle = 0;
  float distance_m = 0;
  bool hides = false;
};

/// What is seen along a ray.
struct Sight {
  /// The surface that ends the line of sight, those that are level with it and so may win the depth test, and
  /// those before it that hide nothing. Their order varies from bake to bake; nothing else does.
  std::vector<Hit> hits;
  /// Where the line of sight ends: the ray's length, if nothing ends it.
  float distance_m = 0;
};

/// Any number of threads may trace at once.
class Tracer {
 public:
  /// `surfaces` must outlive the tracer.
  Tracer(const Surfaces& surfaces, const dvec3& origin_world);

  /// Stands for all that a sight depends on, other than the surfaces along it.
  Hash hash() const { return hash_; }

  void trace(const Ray& ray, Sight& sight) const;

 private:
  struct Query;
  /// What most hits need to know of a Surface, packed to stay in the processor's cache.
  struct Traits {
    uint32_t first_flat_triangle = 0;
    bool flipped = false;
    bool double_sided = false;
    bool always_hides = false;
  };

  void add_flat(std::span<const uint32_t> pieces, const dvec3& origin_world);
  void add_instances(std::span<const uint32_t> pieces, const dvec3& origin_world);
  void check_device() const;
  static void on_hit(const RTCFilterFunctionNArguments* arguments);

  const Surfaces& surfaces_;
  std::unique_ptr<RTCDeviceTy, void (*)(RTCDeviceTy*)> device_;
  std::unique_ptr<RTCSceneTy, void (*)(RTCSceneTy*)> scene_;
  std::vector<Traits> traits_;
  std::vector<uint32_t> piece_of_flat_triangle_;
  std::vector<uint32_t> piece_of_instance_;
  Hash hash_;
};

}  // namespace sightline::bake::visibility
