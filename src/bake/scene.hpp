// A level as the importer hands it on: checked, free of glTF's variety, and with the hierarchy flattened.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "base/math.hpp"
#include "pack/materials_generated.h"

namespace sightline::bake {

/// Indexed triangles, counter-clockwise from the front: at least one, none degenerate, all values finite.
struct Geometry {
  std::vector<uint32_t> indices;
  std::vector<vec3> positions;
  std::vector<vec3> normals;  ///< Of unit length.
  // Each of these is empty or has one element a vertex. Tangents are there wherever a normal map needs them.
  std::vector<vec4> tangents;
  std::vector<vec2> uv0;
  std::vector<vec2> uv1;
  std::vector<vec4> colors;  ///< Linear, from 0 to 1.

  size_t triangle_count() const { return indices.size() / 3; }
  Hash hash() const { return hash_of(indices, positions, normals, tangents, uv0, uv1, colors); }
};

/// What an image's channels mean, which decides how it is filtered.
enum class ImageKind : uint8_t { color, normal, data };

/// An image, still encoded, in one of its uses. Equal ones are stored once.
struct Texture {
  std::string name;                ///< For messages.
  std::vector<std::byte> encoded;  ///< Empty for one that is missing, and has been warned of.
  ImageKind kind = ImageKind::color;
  bool opaque = false;  ///< Its alpha is ignored, and reads as 1.
  /// How it is sampled along u and v, which matters when its sides must be changed to powers of two.
  glm::bvec2 repeats{true};
  bool nearest = false;
  /// The alpha at which a cutout material cuts this texture, so that its mips can keep their coverage.
  std::optional<float> alpha_cutoff;
  Hash hash;  ///< Of all the above but the name.
};

/// A material in the pack's own terms. Its texture indices refer to Scene::textures.
using Material = pack::MaterialT;

/// What the author said about a node, after inheritance and precedence.
struct Marks {
  bool dynamic = false;   ///< Marked so, animated, skinned or morphed: it hides nothing and no set culls it.
  bool excluded = false;  ///< Drawn, but left out of the visibility bake and of the eye space.
  bool occluder = false;
  bool billboard = false;  ///< Turns about its origin.
  bool sways = false;      ///< Bends a little where it stands, so it hides nothing.
  bool lod = true;
  bool cast_shadow = true;
  bool navmesh = false;
  bool view_volume = false;
  bool collider = false;
  /// False for nav meshes, volumes, and the colliders and occluders that are marked as nothing else.
  bool drawn = true;
  /// Beyond this distance the model may turn into an impostor, and hides nothing. 0 when screen size decides.
  std::optional<float> impostor_distance_m;
  /// For a member of an authored LOD group: a number that all members share, and its `_LODn` level.
  uint32_t lod_group = no_index;
  uint32_t lod_level = 0;
};

/// Its index is that of the glTF file.
struct Node {
  std::string name;
  std::vector<uint32_t> children;
  Affine world_from_node;
  Marks marks;
};

/// One primitive of one node's mesh. Its transform is invertible.
struct Placement {
  uint32_t node = 0;
  uint32_t geometry = 0;
  uint32_t material = 0;
  Affine world_from_mesh;
};

struct Camera {
  Affine world_from_camera;
  float vertical_fov_radians = 0;
};

/// In metres. Equal geometries are stored once.
struct Scene {
  std::string name;  ///< The file's, for messages.
  std::vector<Node> nodes;
  std::vector<Placement> placements;  ///< Those that are not drawn too. One at least is drawn.
  std::vector<Geometry> geometries;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::optional<Camera> camera;
};

}  // namespace sightline::bake
