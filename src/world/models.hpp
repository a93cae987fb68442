// Models: the groups of instances that a host moves, hides, copies and removes.
#pragma once

#include "base/slot_map.hpp"
#include "world/open_pack.hpp"

namespace sightline::world {

class Models {
 public:
  explicit Models(Instances& instances) : instances_(instances) {}

  Model find(Pack handle, OpenPack& pack, uint32_t node);
  std::vector<Model> copy(Model source, std::span<const Transform> world_from_model);
  Model copy_as_occluder(Model source);

  void move(std::span<const Model> models, std::span<const Transform> world_from_model);
  void show(std::span<const Model> models, bool shown);
  void set_lod(std::span<const Model> models, bool enabled);
  void remove(std::span<const Model> models);
  /// Call it before the pack is closed.
  void remove_all_of(Pack pack);

 private:
  struct Part {
    Affine model_from_mesh;
    shared::Instance baked;  ///< As the pack has it.
    bool full_detail = true;
  };
  /// Copies share one.
  struct Shape {
    Pack pack;
    std::vector<Part> parts;
    std::optional<Affine> home;  ///< Where the bake saw the model. A copy has none.
  };
  struct Entry {
    std::shared_ptr<const Shape> shape;
    Range instances;  ///< In `instance_lists_`, one for each part.
  };

  const Entry& entry(Model model);
  /// `place_of(number of the copy, part, the source's instance)` gives each new instance's transform.
  template <class PlaceOf>
  std::vector<Model> copy(Model source, size_t count, uint32_t flags, PlaceOf place_of);
  template <class Change>
  void change_instances(std::span<const Model> models, Change change);

  Instances& instances_;
  SlotMap<Model, Entry> entries_;
  Table<uint32_t> instance_lists_;
};

}  // namespace sightline::world
