// Reading baked visibility. The functions and classes here hold no cache and start no task.
#pragma once

#include <optional>
#include <vector>

#include "pack/reader.hpp"
#include "pack/set_table.hpp"
#include "pack/voxel_set.hpp"

namespace sightline::pack {

inline constexpr int tile_side_blocks = 16;
inline constexpr int block_side_voxels = 8;
/// The target space is read whole and goes to the GPU.
inline constexpr uint32_t max_target_voxels = 1U << 24;

/// The box around the voxels that are set in a block (see TilePage.reach), as fractions of the block.
WorldBox reach_bounds(std::span<const uint64_t, block_side_voxels> reach);

/// The tile whose column holds `point`, if the pack has one.
std::optional<uint32_t> find_visibility_tile(const VisibilityIndex& index, const dvec3& point);
uint32_t visibility_tile_count(const VisibilityIndex& index);
/// The side of a tile's square column.
double visibility_tile_size_m(const VisibilityIndex& index);

/// The space for which cell-to-cell visibility is known. A box is hidden from a cell when every voxel that it
/// touches is in `covered` and none is in the cell's seen_voxels().
struct TargetSpace {
  float voxel_size_m = 0;
  VoxelSet covered;
};
TargetSpace read_target_space(const Reader& reader);

/// The cells of one tile. They are named by numbers that are unique in the pack.
class VisibilityTile {
 public:
  /// Checks everything that it reads, so that no query can fail or name a piece that the pack lacks.
  VisibilityTile(const Reader& reader, uint32_t tile);

  uint32_t first_cell() const { return first_cell_; }
  uint32_t cell_count() const { return pieces_.count; }

  /// The cell whose set is valid at `eye`: none outside the part of the cell that the bake sampled.
  std::optional<uint32_t> locate(const dvec3& eye) const;
  /// Holds every eye that is located in the cell.
  WorldBox bounds(uint32_t cell) const { return bounds_[cell - first_cell_]; }
  /// Replaces `ids` with the pieces that can be seen from the cell, in ascending order.
  void pieces(uint32_t cell, std::vector<uint32_t>& ids) const;
  /// Replaces `seen`; returns false when the cell has no cell-to-cell data.
  bool seen_voxels(uint32_t cell, VoxelSet& seen) const;

 private:
  void read_blocks(const TilePage& page, const Reader& reader);
  void read_voxels(const TilePage& page, const Reader& reader);

  uint32_t first_cell_ = 0;
  double block_size_m_ = 0;
  dvec3 corner_blocks_{0};

  std::vector<uint32_t> block_keys_;
  std::vector<uint64_t> reach_;
  std::vector<uint32_t> block_cells_;
  std::vector<WorldBox> bounds_;
  SetRows pieces_;

  VoxelSet seen_block_;  ///< The block that holds every voxel that a cell sees, without bits.
  SetRows voxels_;       ///< As bits of that block.
  std::vector<uint32_t> voxel_rows_;
};

}  // namespace sightline::pack
