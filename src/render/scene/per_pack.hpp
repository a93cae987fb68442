#pragma once

#include <list>

#include "gpu/uploads.hpp"
#include "world/state.hpp"

namespace sightline::render {

/// A frame takes in no more pages and textures once it has this much to upload.
inline constexpr uint64_t upload_bytes_a_frame = 16 << 20;

/// Keeps one `Holding` for each ready pack of a world. A Holding never moves. It has a `handle`, and a `fetcher` unless
/// the pack did not fit.
template <class Holding>
class PerPack {
 public:
  /// `release(holding)` is called for each pack that has gone, and then `fill(holding, pack)` for each new one.
  /// In that order, because a new pack may have the old one's rows.
  template <class Release, class Fill>
  void follow(world::State& world, Release release, Fill fill) {
    holdings.remove_if([&](Holding& holding) {
      const bool gone = !world.packs.find(holding.handle);
      if (gone) release(holding);
      return gone;
    });
    world.packs.for_each([&](Pack handle, const auto& pack) {
      if (!pack->ready() || std::ranges::count(holdings, handle, &Holding::handle) > 0) return;
      holdings.emplace_back().handle = handle;
      try {
        fill(holdings.back(), *pack);
      } catch (const Error& error) {
        if (error.code() != ErrorCode::limit) throw;
        world.report({Event::Kind::pack_too_large, handle, error});
      }
    });
  }

  /// Takes in what has been read, within the frame's limit.
  void fetch(const gpu::Uploads& uploads) {
    for (Holding& holding : holdings) {
      if (holding.fetcher) holding.fetcher->update([&] { return uploads.bytes() < upload_bytes_a_frame; });
    }
  }

  bool settled() const {
    return std::ranges::all_of(holdings,
                               [](const Holding& holding) { return !holding.fetcher || holding.fetcher->idle(); });
  }

  std::list<Holding> holdings;
};

}  // namespace sightline::render
