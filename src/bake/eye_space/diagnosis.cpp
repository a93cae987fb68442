#include "bake/eye_space/diagnosis.hpp"

#include <algorithm>
#include <format>

namespace sightline::bake {
namespace {

double longest_side(const WorldBox& box) { return std::max({box.size().x, box.size().y, box.size().z}); }

double median(std::vector<double> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

WorldBox bounds_of(const Layout& layout) {
  WorldBox bounds;
  for (const Surface& surface : layout.surfaces) bounds.add(surface.bounds);
  for (const Volume& volume : layout.volumes) bounds.add(volume.world_from_box * volume.box);
  return bounds;
}

/// The median size of the upright triangles in a sample; 0 where there are few, as on bare terrain.
double wall_triangle_size_m(const Layout& layout) {
  constexpr size_t samples = 4096;
  size_t total = 0;
  for (const Surface& surface : layout.surfaces) total += surface.geometry->triangle_count();
  const size_t stride = divide_up(total, samples) | 1;

  std::vector<double> sizes;
  size_t next = 0;
  for (const Surface& surface : layout.surfaces) {
    for (; next < surface.geometry->triangle_count(); next += stride) {
      const auto [a, b, c] = surface.triangle(next);
      const dvec3 normal = cross(b - a, c - a);
      if (std::abs(normal.y) < 0.2 * length(normal)) {
        sizes.push_back(std::max({distance(a, b), distance(b, c), distance(c, a)}));
      }
    }
    next -= surface.geometry->triangle_count();
  }
  return sizes.size() * 10 < total / stride ? 0 : median(sizes);
}

std::string how_to_shrink(double width_m, double scale) {
  return std::format(
      "--scale {:g} if it is in centimetres (which makes it {:.0f} m wide) or --scale {:g} if in "
      "millimetres ({:.0f} m)",
      scale / 100, width_m / 100, scale / 1000, width_m / 1000);
}

}  // namespace

std::optional<std::string> describe_wrong_units(const Layout& layout, double scale) {
  if (layout.surfaces.empty()) return std::nullopt;
  const WorldBox bounds = bounds_of(layout);
  const double width_m = longest_side(bounds);
  const double wall_m = wall_triangle_size_m(layout);
  std::vector<double> object_sizes;
  object_sizes.reserve(layout.surfaces.size());
  for (const Surface& surface : layout.surfaces) object_sizes.push_back(longest_side(surface.bounds));

  if (width_m > 300 && bounds.size().y > 150 && wall_m > 5 && median(object_sizes) > 80) {
    return std::format(
        "it is {:.0f} m wide and its objects are built for giants, so its units seem not to be metres; "
        "bake with {}",
        width_m, how_to_shrink(width_m, scale));
  }
  if (width_m < 1 || (bounds.size().y < 1 && wall_m > 0 && wall_m < 0.1)) {
    const double factor = width_m < 0.1 || bounds.size().y < 0.02 ? 1000 : 100;
    return std::format(
        "it is {:.2g} m wide and {:.2g} m high, too small to walk in, so its units seem not to be "
        "metres; bake with a scale such as --scale {:g} (which makes it {:.0f} m wide)",
        width_m, bounds.size().y, scale * factor, width_m * factor);
  }
  return std::nullopt;
}

std::string describe_excess(const Scene& scene, const Layout& layout, const BakeSettings& settings) {
  const double tile_km = settings.eye_space.cell_size_m * tile_cells / 1000.0;
  const auto largest = std::ranges::max_element(layout.surfaces, {}, [](auto& s) { return longest_side(s.bounds); });
  const bool named = largest != layout.surfaces.end() && largest->node != no_index;
  return std::format(
      "it is past the limits of {:.0f} square km of ground and {:.0f} cells of view volumes; mark "
      "backdrops as sightline_exclude{}, give it a nav mesh, use larger cells, or bake with {}",
      max_tiles * tile_km * tile_km, max_volume_cells,
      named ? std::format(" (the largest node is '{}')", scene.nodes[largest->node].name) : "",
      how_to_shrink(longest_side(bounds_of(layout)), settings.import.scale));
}

std::string describe_no_floor(const Layout& layout, const EyeSpaceSettings& settings) {
  if (layout.has_navmesh) {
    return std::format(
        "no part of its nav mesh has {:g} m of free space above it; check that the nav mesh lies on the "
        "level's floors, in the same units, or add a view volume",
        settings.agent_height_m);
  }
  return std::format(
      "it has no walkable surface (static, facing up, no steeper than {:g} degrees, with {:g} m of "
      "headroom); check that +Y is up and the units are metres (--scale), or add a nav mesh "
      "(--navmesh) or a view volume",
      settings.max_slope_degrees, settings.agent_height_m);
}

}  // namespace sightline::bake
