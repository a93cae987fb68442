// KHR_draco_mesh_compression.
#pragma once

#include <map>

#include "bake/import/accessor.hpp"

namespace sightline::bake {

struct DracoMesh {
  std::vector<uint32_t> indices;  ///< Three a triangle.
  std::map<std::string_view, Accessor> attributes;
};

/// `compression` is the primitive's extension object.
DracoMesh decode_draco(const Gltf& gltf, Json primitive, Json compression);

}  // namespace sightline::bake
