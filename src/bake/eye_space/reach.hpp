// The voxels that an eye reaches from a floor or within a view volume.
#pragma once

#include "bake/eye_space/floors.hpp"
#include "bake/eye_space/tiling.hpp"

namespace sightline::bake {

/// Appends a tile's reach voxels to a list of cells.
class ReachWriter {
 public:
  ReachWriter(const TileVoxels& voxels, const Player& player, std::vector<EyeCell>& cells);

  /// What is added next goes into cells of its own.
  void begin_region() { first_ = uint32_t(cells_.size()); }
  void add(const Floor& floor, const Floors& floors);
  void add(const Volume& volume);

 private:
  uint64_t lean(const ivec3& start, uint64_t eyes);
  void add(const ivec3& start, uint64_t eyes);
  void add(int x, int z, Run run);
  EyeCell& cell(int x, int y, int z);

  const TileVoxels& voxels_;
  const Player& player_;
  std::vector<EyeCell>& cells_;
  uint32_t first_ = 0;
  // The cells of each stack are linked, from the newest.
  std::vector<uint32_t> newest_;
  std::vector<uint32_t> older_;
};

}  // namespace sightline::bake
