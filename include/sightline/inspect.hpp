// Part of sightline::core, for editors and other tools: what a pack holds, as it was baked. Every call waits for
// what it reads, so a game should ask its World instead.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sightline/result.hpp"
#include "sightline/source.hpp"
#include "sightline/types.hpp"

namespace sightline {

using Vec2 = std::array<float, 2>;

/// The lists of a pack. A row's place in its list is its id.
struct PackContents {
  enum class Role {
    in_sets,        ///< Drawn from the cells whose sets hold it.
    outside_sets,   ///< Dynamic or excluded: no set culls it, and it hid nothing in the bake.
    coarser_lod,    ///< A member of an authored LOD group other than the finest.
    proxy,          ///< Stands in for many far pieces, and has no node.
    occluder_only,  ///< Never drawn.
  };

  struct Piece {
    Role role = Role::in_sets;
    bool billboard = false;  ///< Its +Z turns to the eye, about its origin.
    std::uint32_t node = 0;
    std::uint32_t mesh = 0;
    std::uint32_t material = 0;
    std::uint32_t triangles = 0;  ///< At full detail.
    Transform world_from_mesh;
    Bounds bounds;
  };

  enum class Wrap { repeat, clamp, mirror };

  /// The texture is sampled at `u * u_axis + v * v_axis + offset`.
  struct TextureUse {
    std::uint32_t texture = 0;
    bool second_uv_set = false;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool nearest = false;
    Vec2 u_axis{1, 0};
    Vec2 v_axis{0, 1};
    Vec2 offset{};
  };

  /// A surface's alpha is the product of `alpha`, its vertices' and its base colour texture's.
  struct Material {
    std::string name;
    MaterialClass material_class = MaterialClass::opaque;
    bool double_sided = false;
    float alpha = 1;
    float alpha_cutoff = 0;
    std::optional<TextureUse> base_color_texture;
  };

  /// Textures of one size and format share an array.
  struct Texture {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::string format;       ///< Such as "rgba8" or "rgba8_srgb".
    std::uint64_t bytes = 0;  ///< On the GPU, with its mips.
  };

  /// What each kind of data takes of the file. They add up to its size.
  struct Bytes {
    std::uint64_t geometry = 0;
    std::uint64_t textures = 0;
    std::uint64_t visibility = 0;
    std::uint64_t tables = 0;  ///< Pieces, districts, nodes, meshes, materials and the list of textures.
    std::uint64_t index = 0;   ///< With the header.
  };

  std::vector<Piece> pieces;
  std::vector<Material> materials;
  std::vector<Texture> textures;
  std::uint32_t meshes = 0;
  std::uint32_t nodes = 0;
  std::uint32_t cells = 0;  ///< 0 in a pack without baked visibility.
  Bounds bounds;
  Bytes bytes;
};

/// A mesh at full detail, with all that decides which pixels it covers.
struct MeshSurface {
  struct Vertex {
    Vec3 position{};
    float alpha = 1;
    std::array<Vec2, 2> uvs{};
  };

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  ///< Counter-clockwise from the front.
};

/// One thread at a time may use it. It keeps what it read last, so cells and meshes are quickest in order.
class Inspector {
 public:
  static Result<Inspector> open(PackSource source);

  Inspector(Inspector&&) noexcept;
  Inspector& operator=(Inspector&&) noexcept;
  ~Inspector();

  const PackContents& contents() const;

  /// The cell whose set is valid at `eye`; none outside the baked eye space.
  Result<std::optional<std::uint32_t>> find_cell(const Point& eye);
  /// Holds every eye of the cell. Not all of the box need belong to the cell.
  Result<Bounds> read_cell_bounds(std::uint32_t cell);
  /// Replaces `pieces` with the cell's set, in ascending order.
  Result<> read_set(std::uint32_t cell, std::vector<std::uint32_t>& pieces);

  Result<MeshSurface> read_mesh(std::uint32_t mesh);
  /// The alpha of each texel at full size, row by row.
  Result<std::vector<std::uint8_t>> read_alpha(std::uint32_t texture);

 private:
  struct Parts;
  explicit Inspector(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace sightline
