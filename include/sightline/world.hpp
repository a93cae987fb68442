// sightline::core: the packs that are open, what can be seen of them, and changes to them. It needs no Vulkan.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sightline/result.hpp"
#include "sightline/source.hpp"
#include "sightline/types.hpp"

namespace sightline {

/// Names something in a World. A handle that outlives its object is refused, never taken for another.
template <class Tag>
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;  ///< 0 in a handle that names nothing.

  bool operator==(const Handle&) const = default;
};

using Pack = Handle<struct PackTag>;
/// Pieces that move, hide and go together: those under one glTF node, or a copy of them.
using Model = Handle<struct ModelTag>;

struct WorldDef {
  /// Runs a task once, on any thread, now or later. Tasks read and decode, and may outlive the World.
  /// Without this they run inside the call that starts them, which suits tools but makes a game stutter.
  std::function<void(std::function<void()> task)> run_task;
};

struct PackDef {
  PackSource source;
  Point origin{};     ///< Where the level's origin lies in the world.
  bool shown = true;  ///< False for a pack that only supplies models to copy.
};

struct Event {
  enum class Kind {
    pack_ready,      ///< The pack answers queries and gives models.
    pack_failed,     ///< The pack could not be opened, and has been closed.
    read_failed,     ///< A part of a ready pack could not be read. The world does without it and tries again later.
    pack_too_large,  ///< The renderer has no room for the pack, and does not draw it. Close it.
  };

  Kind kind = Kind::pack_ready;
  Pack pack;
  std::optional<Error> error;
};

struct PackInfo {
  struct Camera {
    Transform world_from_view;
    float vertical_fov_radians = 0;
  };

  Bounds bounds;
  std::optional<Camera> camera;  ///< The level's own.
  std::uint32_t pieces = 0;      ///< Their ids start at 0.
  std::uint32_t nodes = 0;
  std::uint32_t materials = 0;
  std::uint32_t cells = 0;  ///< 0 in a pack without baked visibility.
};

/// A set of the eight horizontal directions: bit n covers 45 n to 45 (n + 1) degrees from +X towards +Z.
using Sectors = std::uint8_t;

/// The sectors that a perspective view takes in.
Sectors sectors_in_view(const Transform& world_from_view, float vertical_fov_radians, float aspect);

struct VisiblePiece {
  std::uint32_t piece = 0;
  std::uint32_t node = 0;  ///< Its index in the glTF file.
  MaterialClass material_class = MaterialClass::opaque;
  Sectors sectors = 0;  ///< The directions in which it lies from the cell: all, when it is near, above or below.
  bool coarser_lod =
      false;  ///< A `_LOD1` or beyond. All members of such a group are listed, for the host to choose from.
};

struct PieceInfo {
  std::uint32_t node = 0;
  std::uint32_t material = 0;
  MaterialClass material_class = MaterialClass::opaque;
  Transform world_from_mesh;
  Bounds bounds;
  std::uint32_t triangles = 0;  ///< At full detail.
};

struct NodeInfo {
  std::string name;
  Transform world_from_node;  ///< As it was baked.
  std::vector<std::uint32_t> children;
  std::vector<std::uint32_t> pieces;
};

/// Counter-clockwise from the front, in the space of PieceInfo::world_from_mesh.
struct Triangles {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
};

/// As in glTF. Colours are linear.
struct MaterialFactors {
  Vec4 base_color{1, 1, 1, 1};
  Vec3 emissive{};
  float metallic = 1;
  float roughness = 1;

  bool operator==(const MaterialFactors&) const = default;
};

namespace world {
struct State;
}

/// One thread at a time may use a World, together with the Renderer that draws it.
class World {
 public:
  explicit World(WorldDef def = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Starts to open a pack. Call update() until an event says that it is ready or has failed.
  Result<Pack> open(PackDef def);
  /// Removes the pack's pieces and all models that came from it.
  Result<> close(Pack pack);

  /// Call it once a frame, with one eye or both. It takes in what the tasks have read and finds the eyes' cells.
  Result<> update(std::span<const Point> eyes);
  std::optional<Event> poll_event();
  /// True when nothing that the last update asked for is still being read.
  bool settled() const;

  // Visibility from the eyes of the last update.

  /// The first eye's cell. There is none outside the baked space, while its data is being read, and while
  /// something that hid part of its view is hidden, moved or removed. Every piece then counts as visible.
  std::optional<std::uint32_t> cell(Pack pack) const;
  /// In draw order: opaque and then cutout pieces from front to back, then blended ones from back to front.
  /// The list lasts until the next update.
  Result<std::span<const VisiblePiece>> visible_pieces(Pack pack);
  /// False only when the box is certainly hidden. It is meant for moving objects.
  bool may_be_visible(const Bounds& box);

  // What a ready pack holds. The calls named read_ and find_ read from the pack, and wait for it.

  Result<PackInfo> info(Pack pack) const;
  Result<PieceInfo> piece_info(Pack pack, std::uint32_t piece) const;
  /// A piece at full detail, for collision and raycasts.
  Result<Triangles> read_triangles(Pack pack, std::uint32_t piece) const;
  Result<NodeInfo> read_node(Pack pack, std::uint32_t node) const;
  /// The first node of that name.
  Result<std::uint32_t> find_node(Pack pack, std::string_view name) const;

  // Changes. They show in the next frame. A batch with a stale handle or a bad value changes nothing.

  /// The pieces of a node and of its descendants, where they stand in the level.
  Result<Model> find_model(Pack pack, std::uint32_t node);
  /// Adds a copy of `source` at each place. Of an authored LOD group a copy takes the finest member.
  Result<std::vector<Model>> add_models(Model source, std::span<const Transform> world_from_model);
  /// A copy of `source`, as it stands now, that is not drawn and hides what is behind it from both sides.
  Result<Model> add_occluder(Model source);
  /// A model that returns to exactly its NodeInfo::world_from_node is again as it was baked.
  Result<> move_models(std::span<const Model> models, std::span<const Transform> world_from_model);
  Result<> show_models(std::span<const Model> models, bool shown);
  /// With `enabled` false the models are drawn at full detail at any distance; with true, as they were baked.
  Result<> set_lod(std::span<const Model> models, bool enabled);
  Result<> remove_models(std::span<const Model> models);

  Result<MaterialFactors> material_factors(Pack pack, std::uint32_t material) const;
  Result<> set_material_factors(Pack pack, std::uint32_t material, const MaterialFactors& factors);

 private:
  friend class Renderer;

  std::unique_ptr<world::State> state_;
};

}  // namespace sightline
