#include "world/models.hpp"

#include "pack/vertex.h"

namespace sightline::world {
namespace {

using namespace shared;

Affine inverse(const Affine& transform) {
  const dmat3 linear = glm::inverse(dmat3(transform.linear));
  return {mat3(linear), linear * -transform.translation};
}

void require_placeable(std::span<const Transform> transforms) {
  for (const Transform& transform : transforms) {
    if (is_placeable(from_api(transform))) continue;
    fail(ErrorCode::invalid_argument, "transform {} is not finite, or lies more than {} km from the origin",
         &transform - transforms.data(), max_coordinate_m / 1000);
  }
}

/// The pieces of a node and of its descendants.
std::vector<uint32_t> pieces_under(OpenPack& pack, uint32_t root) {
  std::vector<uint32_t> pieces;
  std::vector<uint32_t> nodes{root};
  for (size_t i = 0; i < nodes.size(); ++i) {
    const NodeInfo node = pack.nodes->read(nodes[i]);
    pieces.insert(pieces.end(), node.pieces.begin(), node.pieces.end());
    nodes.insert(nodes.end(), node.children.begin(), node.children.end());
    pack.reader->require(nodes.size() <= pack.nodes->size(), "the nodes do not form a tree");
  }
  return pieces;
}

}  // namespace

Model Models::find(Pack handle, OpenPack& pack, uint32_t node) {
  Affine home = from_api(pack.nodes->read(node).world_from_node);
  home.translation += pack.origin;
  if (!is_placeable({inverse(home).linear})) {
    fail(ErrorCode::invalid_argument, "{}: node {} has a scale of zero, so it cannot be a model", pack.reader->name(),
         node);
  }
  Shape shape{.pack = handle, .home = home};
  std::vector<uint32_t> ids = pieces_under(pack, node);
  for (uint32_t& id : ids) {
    id += pack.instances.first;
    const Instance& baked = instances_.remember_baked(id);
    shape.parts.push_back({inverse(home) * transform_of(baked), baked, instances_.is_full_detail(id)});
  }
  return entries_.add({std::make_shared<const Shape>(std::move(shape)), instance_lists_.append(ids)});
}

template <class PlaceOf>
std::vector<Model> Models::copy(Model source, size_t count, uint32_t flags, PlaceOf place_of) {
  const Entry original = entry(source);
  const auto shape = std::make_shared<Shape>(Shape{original.shape->pack});
  std::vector<uint32_t> originals;
  for (uint32_t i = 0; i < original.instances.count; ++i) {
    if (!original.shape->parts[i].full_detail) continue;
    originals.push_back(instance_lists_[original.instances.first + i]);
    Instance& baked = shape->parts.emplace_back(original.shape->parts[i]).baked;
    set_flags(baked, instance_hides_in_sets | instance_hidden, false);
    set_flags(baked, instance_unbaked | flags, true);
  }
  const uint64_t room =
      Instances::max_count - std::min(instances_.instances.used() + max_district_pieces, Instances::max_count);
  if (count * originals.size() > room) fail(ErrorCode::limit, "the world has room for {} more instances", room);

  std::vector<Model> copies;
  std::vector<uint32_t> ids(originals.size());
  for (size_t number = 0; number < count; ++number) {
    for (size_t i = 0; i < ids.size(); ++i) {
      Instance instance = shape->parts[i].baked;
      set_transform(instance, place_of(number, shape->parts[i], originals[i]));
      ids[i] = instances_.add(instance);
    }
    copies.push_back(entries_.add({shape, instance_lists_.append(ids)}));
  }
  return copies;
}

std::vector<Model> Models::copy(Model source, std::span<const Transform> world_from_model) {
  require_placeable(world_from_model);
  return copy(source, world_from_model.size(), 0, [&](size_t number, const Part& part, uint32_t) {
    return from_api(world_from_model[number]) * part.model_from_mesh;
  });
}

Model Models::copy_as_occluder(Model source) {
  const auto as_it_stands = [&](size_t, const Part&, uint32_t id) { return transform_of(instances_.instances[id]); };
  return copy(source, 1, instance_occluder | instance_occluder_only, as_it_stands).front();
}

// Calls `change(instance, part, shape, number of the model)` for each instance, once all handles are known good.
template <class Change>
void Models::change_instances(std::span<const Model> models, Change change) {
  for (const Model model : models) entry(model);
  for (size_t number = 0; number < models.size(); ++number) {
    const auto& [shape, list] = entry(models[number]);
    for (uint32_t i = 0; i < list.count; ++i) change(instance_lists_[list.first + i], shape->parts[i], *shape, number);
  }
}

void Models::move(std::span<const Model> models, std::span<const Transform> world_from_model) {
  if (models.size() != world_from_model.size()) {
    fail(ErrorCode::invalid_argument, "{} models were given {} transforms", models.size(), world_from_model.size());
  }
  require_placeable(world_from_model);
  change_instances(models, [&](uint32_t id, const Part& part, const Shape& shape, size_t number) {
    const Affine place = from_api(world_from_model[number]);
    const bool at_home =
        shape.home && place.translation == shape.home->translation && place.linear == shape.home->linear;
    instances_.change_flags(id, instance_unbaked, at_home ? flags_of(part.baked) & instance_unbaked : instance_unbaked);
    instances_.move(id, at_home ? transform_of(part.baked) : place * part.model_from_mesh);
  });
}

void Models::show(std::span<const Model> models, bool shown) {
  change_instances(models, [&](uint32_t id, const Part& part, const Shape&, size_t) {
    // What was removed stays so, and so do the originals in a pack that is not shown.
    if (has_any(instances_.instances[id], instance_removed) || has_any(part.baked, instance_hidden)) return;
    instances_.change_flags(id, instance_hidden, shown ? 0 : instance_hidden);
  });
}

void Models::set_lod(std::span<const Model> models, bool enabled) {
  change_instances(models, [&](uint32_t id, const Part& part, const Shape&, size_t) {
    constexpr uint32_t off = instance_no_lod | instance_lod_forced;
    instances_.change_flags(id, off, enabled ? flags_of(part.baked) & instance_no_lod : off);
  });
}

void Models::remove(std::span<const Model> models) {
  change_instances(models, [&](uint32_t id, const Part&, const Shape&, size_t) {
    instances_.change_flags(id, instance_hidden | instance_removed, instance_hidden | instance_removed);
  });
  for (const Model handle : models) {
    const Entry* model = entries_.find(handle);
    if (!model) continue;  // The batch has named it before.
    if (!model->shape->home) {
      for (const uint32_t id : instance_lists_[model->instances]) instances_.remove_added(id);
    }
    instance_lists_.free(model->instances);
    entries_.remove(handle);
  }
}

void Models::remove_all_of(Pack pack) {
  entries_.for_each([&](Model handle, const Entry& model) {
    if (model.shape->pack == pack) remove({&handle, 1});
  });
}

const Models::Entry& Models::entry(Model model) {
  const Entry* found = entries_.find(model);
  if (!found) fail(ErrorCode::invalid_argument, "model {} has been removed, or was never made", model.index);
  return *found;
}

}  // namespace sightline::world
