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
  struct Entry {
    Pack pack;
    std::shared_ptr<const std::vector<Part>> parts;  ///< Copies share them.
    std::vector<uint32_t> instances;                 ///< One for each part.
    Affine world_from_model;
    std::optional<Affine> home;  ///< Where the bake saw it. A copy has none.
  };

  Entry& entry(Model model);
  std::vector<Model> copy(Model source, std::span<const Transform> world_from_model, uint32_t flags);
  template <class Change>
  void change_instances(std::span<const Model> models, Change change);

  Instances& instances_;
  SlotMap<Model, Entry> entries_;
};

}  // namespace sightline::world
