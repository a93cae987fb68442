// Reads generated files back with the baker's importer, and looks at them with rays.
#pragma once

#include <embree4/rtcore.h>

#include <memory>
#include <span>

#include "bake/scene.hpp"

namespace sightline::test {

/// Fails the test if the importer has anything to warn of.
bake::Scene read_back(std::span<const std::byte> glb);

class Probe {
 public:
  struct Hit {
    float distance_m = 0;
    uint32_t placement = 0;
    vec3 normal{0};
  };

  explicit Probe(const bake::Scene& scene);

  /// The faces along a ray that a renderer would not cull, nearest first.
  std::vector<Hit> hits(vec3 origin, vec3 direction) const;

 private:
  std::vector<bool> double_sided_;
  std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
  std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> rays_{rtcNewScene(device_.get()), rtcReleaseScene};
};

}  // namespace sightline::test
