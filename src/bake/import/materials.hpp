// Converts glTF materials to the pack's.
#pragma once

#include <map>

#include "bake/import/images.hpp"
#include "bake/import/primitive.hpp"

namespace sightline::bake {

/// Reads the materials that are asked for, and no others.
class MaterialReader {
 public:
  MaterialReader(const Gltf& gltf, Findings& findings) : gltf_(gltf), findings_(findings) {}

  /// A provisional number for the material that `reference` gives the index of; absent means glTF's default one.
  uint32_t add(Json reference);
  const VertexNeeds& needs(uint32_t number) const { return drafts_[number].needs; }

  /// Stores the materials that the scene's placements use, equal ones once, with their textures, and replaces the
  /// provisional numbers in the placements.
  void finish(Scene& scene);

  struct Draft {
    Material material;  ///< Its texture indices refer to `images`.
    std::vector<ImageUse> images;
    VertexNeeds needs;
  };

 private:
  const Gltf& gltf_;
  Findings& findings_;
  std::map<uint32_t, uint32_t> numbers_;  ///< By index in the file.
  std::vector<Draft> drafts_;
};

}  // namespace sightline::bake
