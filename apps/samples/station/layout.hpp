// Which rooms there are, and which of them a corridor joins. The atrium is centred on the origin, in the middle of
// the northern (-Z) edge of a grid of rooms.
#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "samples/station/kit.hpp"

namespace sightline::samples {

inline constexpr float room_pitch_m = 5 * tile_m;

class Layout {
 public:
  struct Site {
    Spot spot;
    std::size_t kind = 0;
    bool roofed = true;  ///< False under another room.
  };

  struct Corridor {
    Spot spot;
    std::size_t kind = 0;
  };

  /// Every room can be reached. Sites get kinds from 1 to `room_kinds`, as 0 stands for the atrium, which comes first.
  Layout(int size, std::size_t room_kinds, std::size_t corridor_kinds, Random& random);

  const std::vector<Site>& sites() const { return sites_; }
  const std::vector<Corridor>& corridors() const { return corridors_; }

  /// The corners of the rectangle in X and Z that holds the rooms' centres.
  vec2 min() const { return min_; }
  vec2 max() const { return max_; }

  Opening opening_at(const Spot& bay) const;

  /// The kind of the room that the door in `bay` leads to.
  std::size_t kind_behind(const Spot& bay) const;

 private:
  using TileKey = std::tuple<int, int, int>;

  static TileKey key_of(vec3 position);
  void add_site(vec3 center, std::size_t kind, bool roofed, Random& random);
  void join(vec3 from, vec3 to, std::size_t corridor_kind);

  vec2 min_, max_;
  std::vector<Site> sites_;
  std::vector<Corridor> corridors_;
  std::map<TileKey, std::size_t> room_kinds_;  ///< Of each tile that lies in a room.
  std::set<TileKey> corridor_tiles_;
};

}  // namespace sightline::samples
