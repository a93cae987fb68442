// What the importer refuses. docs/levels.md lists the same figures.
#pragma once

#include <cstdint>

namespace sightline::bake::limits {

inline constexpr std::uint64_t file_bytes = 4ULL << 30;
inline constexpr std::uint64_t json_bytes = 2ULL << 30;
inline constexpr std::uint64_t json_values = 200'000'000;
inline constexpr std::uint64_t json_depth = 128;
inline constexpr std::uint64_t nodes = 10'000'000;
inline constexpr std::uint64_t placements = 20'000'000;
inline constexpr std::uint64_t accessor_elements = 300'000'000;
/// In all distinct meshes together; instances do not count.
inline constexpr std::uint64_t triangles = 200'000'000;
/// From the origin along any axis, in metres. It also bounds a vertex within its mesh.
inline constexpr double coordinate = 1e9;

}  // namespace sightline::bake::limits
