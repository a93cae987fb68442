// Writes and reads the places in records.h.
#pragma once

#include "world/records.h"

namespace sightline::world {

/// Nothing may lie further from the origin along an axis.
inline constexpr double max_coordinate_m = 2e6;

inline bool within_world(const dvec3& point) { return all(lessThanEqual(abs(point), dvec3(max_coordinate_m))); }

/// Whether an instance can have this transform: finite, and within the world.
inline bool is_placeable(const Affine& transform) {
  const vec3 sum = transform.linear[0] + transform.linear[1] + transform.linear[2];
  return std::isfinite(sum.x + sum.y + sum.z) && within_world(transform.translation);
}

struct Place {
  explicit Place(const dvec3& point)
      : block(point / double(shared::block_size_m)), offset(point - dvec3(block) * double(shared::block_size_m)) {}

  uint32_t packed_xz() const { return (uint32_t(block.x) & 0xffff) | (uint32_t(block.z) << 16); }
  uint32_t packed_y() const { return uint32_t(block.y) << 16; }

  ivec3 block;
  vec3 offset;
};

inline uint32_t flags_of(const shared::Instance& instance) { return instance.block_y_and_flags & 0xffff; }
inline bool has_any(const shared::Instance& instance, uint32_t flags) { return (flags_of(instance) & flags) != 0; }
inline uint32_t class_of(const shared::Instance& instance) { return flags_of(instance) & shared::instance_class_mask; }

inline void set_flags(shared::Instance& instance, uint32_t flags, bool on) {
  instance.block_y_and_flags = on ? instance.block_y_and_flags | flags : instance.block_y_and_flags & ~flags;
}

inline Affine transform_of(const shared::Instance& instance) {
  const dvec3 block = shared::unpack_block(instance.block_xz, instance.block_y_and_flags);
  return {{instance.x_axis, instance.y_axis, instance.z_axis},
          block * double(shared::block_size_m) + dvec3(instance.offset)};
}

inline void set_transform(shared::Instance& instance, const Affine& world_from_mesh) {
  const Place place(world_from_mesh.translation);
  instance.x_axis = world_from_mesh.linear[0];
  instance.y_axis = world_from_mesh.linear[1];
  instance.z_axis = world_from_mesh.linear[2];
  instance.offset = place.offset;
  instance.block_xz = place.packed_xz();
  instance.block_y_and_flags = place.packed_y() | flags_of(instance);
  set_flags(instance, shared::instance_mirrored, world_from_mesh.mirrors());
}

}  // namespace sightline::world
