// The world's materials, and what is known of its textures. Texels stay in the packs until a renderer asks for them.
#pragma once

#include "pack/materials_generated.h"
#include "pack/reader.hpp"
#include "sightline/world.hpp"
#include "world/records.h"
#include "world/table.hpp"

namespace sightline::world {

struct Sampling {
  pack::Wrap wrap_u = pack::Wrap::repeat;
  pack::Wrap wrap_v = pack::Wrap::repeat;
  bool nearest = false;

  auto operator<=>(const Sampling&) const = default;
};

/// The part of a texture use that the GPU gets through a descriptor.
struct TextureBinding {
  uint32_t texture = 0;  ///< In the material's pack.
  Sampling sampling;
};

/// One page of a pack's material table, checked, with indices that count from the start of its own lists.
struct MaterialRows {
  MaterialRows(const pack::Reader& reader, const pack::TablePage& page, uint32_t texture_count);

  std::vector<shared::Material> materials;
  std::vector<shared::TextureUse> uses;
  std::vector<TextureBinding> bindings;
};

/// One page of a pack's texture table, checked.
std::vector<pack::TextureT> read_textures(const pack::Reader& reader, const pack::TablePage& page);

struct Materials {
  /// Fills the rows of `materials` from `first_material` on, which are already allocated. Returns the rows of `uses`.
  Range add(uint32_t first_material, MaterialRows rows);

  MaterialFactors factors(uint32_t material) const;
  /// Returns what the material's instances must get of instance_restyled and instance_thinned, if that has changed.
  std::optional<uint32_t> set_factors(uint32_t material, const MaterialFactors& factors);

  Table<shared::Material> materials;
  Table<shared::TextureUse> uses;
  std::vector<TextureBinding> bindings;  ///< Beside `uses`.

 private:
  uint32_t style_flags(uint32_t material) const;

  std::vector<MaterialFactors> baked_factors_;  ///< Beside `materials`.
};

}  // namespace sightline::world
