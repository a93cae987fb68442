// Reads one primitive of a glTF mesh.
#pragma once

#include <functional>

#include "bake/import/gltf.hpp"
#include "bake/scene.hpp"

namespace sightline::bake {

/// What a material asks of the vertices that it is drawn on.
struct VertexNeeds {
  /// The TEXCOORD_n that become uv0 and uv1; no_index for one that no texture uses.
  std::array<uint32_t, 2> uv_sets{no_index, no_index};
  /// Which of the two the normal map uses, if there is one, and how it transforms them.
  uint32_t normal_map_uv = no_index;
  glm::mat2 normal_map_from_uv{1};
};

/// How a node deforms its mesh at rest.
struct Pose {
  std::vector<double> morph_weights;
  std::vector<mat4> joints;  ///< Empty for a mesh that is not skinned.
};

/// False for points and lines.
bool has_triangles(Json primitive);

/// What the file declares, without decoding anything.
uint64_t declared_triangle_count(const Gltf& gltf, Json primitive);

/// Keeps its working memory from one primitive to the next, so each thread needs its own.
class PrimitiveReader {
 public:
  using Warn = std::function<void(const std::string& problem)>;

  /// The result has no triangles if none of the file's has an area.
  Geometry read(const Gltf& gltf, Json primitive, const VertexNeeds& needs, const Pose& pose, const Warn& warn);

 private:
  /// Numbers the vertices that `indices` uses from 0, and returns their numbers in the file. The cost follows the
  /// indices, because many primitives may share one long list of vertices.
  std::vector<uint32_t> renumber(std::vector<uint32_t>& indices);

  std::vector<uint32_t> new_number_;  ///< All no_index between calls.
};

}  // namespace sightline::bake
