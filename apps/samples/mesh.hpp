// Triangle meshes and basic shapes. Front faces are counter-clockwise, and v runs down an image, as in glTF.
#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

namespace sightline::samples {

/// Each attribute is empty or has one value per position.
struct Mesh {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;
  std::vector<glm::vec2> uvs;
  std::vector<glm::vec4> colors;  ///< Linear, from 0 to 1.
  std::vector<std::uint32_t> indices;
};

/// Adds the triangles of `part` to `mesh`, which must be empty or have the same attributes.
void append(Mesh& mesh, const Mesh& part);

/// Front faces stay front faces under a mirroring transform.
Mesh transformed(Mesh mesh, const glm::mat4& transform);

/// Spans `center` ± `half_right` ± `half_up`, and shows its image upright to a viewer whose right and up those are.
Mesh quad(glm::vec3 center = {0, 0, 0}, glm::vec3 half_right = {0.5f, 0, 0}, glm::vec3 half_up = {0, 0.5f, 0});

/// Each face shows the whole image.
Mesh box(glm::vec3 min = glm::vec3(-0.5f), glm::vec3 max = glm::vec3(0.5f));

/// Turns a profile of (radius, height) points about +Y. A rising profile faces outwards; a point that is given twice
/// makes a sharp edge.
Mesh lathe(const std::vector<glm::vec2>& profile, int segments);

/// Centred on the origin.
Mesh sphere(float radius = 0.5f, int segments = 32);

/// Closed, and standing on the origin.
Mesh cylinder(float radius = 0.5f, float height = 1, int segments = 32);

}  // namespace sightline::samples
