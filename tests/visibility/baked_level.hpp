// Bakes the visibility of a scene for a chosen eye space, and answers questions from the pack.
#pragma once

#include <set>

#include "bake/eye_space/eye_space.hpp"
#include "bake/level.hpp"
#include "pack/visibility_tile.hpp"
#include "pack/writer.hpp"
#include "support/scene_builder.hpp"

namespace sightline::test {

/// The blocks from `min` to `max`, both included, with all of their voxels in reach.
std::vector<bake::EyeCell> whole_blocks(const ivec3& min, const ivec3& max);

/// Writes the pack that `fill` completes the index of, as one of a level with this many pieces.
std::vector<std::byte> write_pack(uint32_t pieces, const std::function<void(pack::Writer&, pack::IndexT&)>& fill);

class BakedLevel {
 public:
  /// By default the eye space is the cube from 0 to 2 m.
  explicit BakedLevel(const bake::Scene& scene, const std::vector<bake::EyeCell>& blocks = whole_blocks({}, {}),
                      const BakeDef& def = {});

  const bake::Level& level() const { return level_; }
  const std::vector<std::byte>& bytes() const { return bytes_; }
  uint32_t cell_count() const { return reader_->index().visibility()->cell_count(); }

  bool has_set(const dvec3& eye) const { return locate(eye).has_value(); }
  /// These throw where the eye has no set.
  std::vector<uint32_t> pieces(const dvec3& eye) const;
  std::set<uint32_t> nodes(const dvec3& eye = dvec3(1)) const;
  bool culls(const dvec3& eye, const Box& box) const;

 private:
  std::optional<std::pair<pack::VisibilityTile, uint32_t>> locate(const dvec3& eye) const;

  bake::Level level_;
  std::vector<std::byte> bytes_;
  std::optional<pack::Reader> reader_;
};

}  // namespace sightline::test
