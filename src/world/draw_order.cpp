#include "world/draw_order.hpp"

#include <bit>
#include <numbers>

namespace sightline {
namespace {

constexpr Sectors all_sectors = 0xff;

/// The sectors that the convex hull of four horizontal directions touches.
Sectors sectors_of(const std::array<dvec2, 4>& corners) {
  constexpr double sector_radians = std::numbers::pi / 4;
  constexpr double slack_radians = 1e-6;

  // Angles are measured from the first corner. They span less than half a turn unless the hull holds the origin.
  const dvec2 first = corners[0];
  double least = 0;
  double most = 0;
  for (const dvec2 corner : corners) {
    if (corner == dvec2(0)) return all_sectors;
    const double angle = std::atan2(first.x * corner.y - first.y * corner.x, dot(first, corner));
    least = std::min(least, angle - slack_radians);
    most = std::max(most, angle + slack_radians);
  }
  if (!(most - least < std::numbers::pi)) return all_sectors;

  const double start = std::atan2(first.y, first.x);
  const int last = int(std::floor((start + most) / sector_radians));
  Sectors sectors = 0;
  for (int sector = int(std::floor((start + least) / sector_radians)); sector <= last; ++sector) {
    sectors |= 1 << (sector & 7);
  }
  return sectors;
}

Sectors sectors_between(const WorldBox& eyes, const WorldBox& piece) {
  const dvec3 low = piece.min - eyes.max;
  const dvec3 high = piece.max - eyes.min;
  return sectors_of({{{low.x, low.z}, {high.x, low.z}, {high.x, high.z}, {low.x, high.z}}});
}

}  // namespace

Sectors sectors_in_view(const Transform& world_from_view, float vertical_fov_radians, float aspect) {
  const float up = std::tan(vertical_fov_radians / 2);
  const auto corner = [&](float x, float y) {
    const vec3 ray = from_api(world_from_view).linear * vec3(x * up * aspect, y * up, -1);
    return dvec2(ray.x, ray.z);
  };
  return sectors_of({corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
}

void world::list_in_draw_order(const Instances& instances, const OpenPack& pack, const WorldBox& eyes,
                               std::vector<VisiblePiece>& list) {
  // Each entry's `node` holds its sort key until the list is sorted.
  list.clear();
  const auto add = [&](uint32_t id) {
    const shared::Instance& instance = instances.instances[id];
    if (has_any(instance, shared::instance_hidden | shared::instance_occluder_only | shared::instance_proxy)) return;
    const WorldBox bounds = instances.bounds(instance);
    const auto material_class = MaterialClass(class_of(instance));
    const auto key = std::bit_cast<uint32_t>(float(distance(bounds.center(), eyes.center())));
    list.push_back({id - pack.instances.first, material_class == MaterialClass::blended ? ~key : key, material_class,
                    sectors_between(eyes, bounds), !instances.is_full_detail(id)});
  };

  if (pack.has_set()) {
    for (const uint32_t piece : pack.cells->pieces()) {
      const uint32_t id = pack.instances.first + piece;
      if (!has_any(instances.instances[id], shared::instance_unbaked)) add(id);
    }
    for (const uint32_t district : instances.unbaked_districts()) {
      if (!pack.districts.contains(district)) continue;
      for (uint64_t members = instances.unbaked_members(district); members != 0; members &= members - 1) {
        add(instances.districts[district].first_instance + std::countr_zero(members));
      }
    }
  } else {
    for (uint32_t id = pack.instances.first; id < pack.instances.end(); ++id) add(id);
  }

  std::ranges::sort(
      list, {}, [](const VisiblePiece& entry) { return std::tuple(entry.material_class, entry.node, entry.piece); });
  for (VisiblePiece& entry : list) entry.node = pack.node_of_piece[entry.piece];
}

}  // namespace sightline
