#include "world/models.hpp"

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
  Entry model{.pack = handle, .world_from_model = home, .home = home};
  const Affine model_from_world = inverse(home);
  std::vector<Part> parts;
  for (const uint32_t piece : pieces_under(pack, node)) {
    const uint32_t id = pack.instances.first + piece;
    const Instance& baked = instances_.remember_baked(id);
    parts.push_back({model_from_world * transform_of(baked), baked, instances_.is_full_detail(id)});
    model.instances.push_back(id);
  }
  model.parts = std::make_shared<const std::vector<Part>>(std::move(parts));
  return entries_.add(std::move(model));
}

std::vector<Model> Models::copy(Model source, std::span<const Transform> world_from_model) {
  return copy(source, world_from_model, 0);
}

Model Models::copy_as_occluder(Model source) {
  const Transform where = to_api(entry(source).world_from_model);
  return copy(source, {&where, 1}, instance_occluder | instance_occluder_only).front();
}

std::vector<Model> Models::copy(Model source, std::span<const Transform> world_from_model, uint32_t flags) {
  require_placeable(world_from_model);
  const Pack pack = entry(source).pack;
  auto parts = std::make_shared<std::vector<Part>>();
  std::ranges::copy_if(*entry(source).parts, std::back_inserter(*parts), &Part::full_detail);
  for (Part& part : *parts) {
    set_flags(part.baked, instance_hides_in_sets | instance_hidden, false);
    set_flags(part.baked, instance_unbaked | flags, true);
  }

  std::vector<Model> copies;
  try {
    for (const Transform& transform : world_from_model) {
      Entry& model = entry(copies.emplace_back(entries_.add({pack, parts, {}, from_api(transform)})));
      for (const Part& part : *parts) {
        Instance instance = part.baked;
        set_transform(instance, model.world_from_model * part.model_from_mesh);
        model.instances.push_back(instances_.add(instance));
      }
    }
  } catch (const Error&) {
    remove(copies);
    throw;
  }
  return copies;
}

// Calls `change(instance, part, model, number of the model)` for each instance, once all handles are known good.
template <class Change>
void Models::change_instances(std::span<const Model> models, Change change) {
  for (const Model model : models) entry(model);
  for (size_t number = 0; number < models.size(); ++number) {
    Entry& model = entry(models[number]);
    for (size_t i = 0; i < model.instances.size(); ++i) {
      Instance instance = instances_.instances[model.instances[i]];
      change(instance, (*model.parts)[i], model, number);
      instances_.write(model.instances[i], instance);
    }
  }
}

void Models::move(std::span<const Model> models, std::span<const Transform> world_from_model) {
  if (models.size() != world_from_model.size()) {
    fail(ErrorCode::invalid_argument, "{} models were given {} transforms", models.size(), world_from_model.size());
  }
  require_placeable(world_from_model);
  change_instances(models, [&](Instance& instance, const Part& part, Entry& model, size_t number) {
    const Affine& place = model.world_from_model = from_api(world_from_model[number]);
    const bool at_home =
        model.home && place.linear == model.home->linear && place.translation == model.home->translation;
    set_transform(instance, at_home ? transform_of(part.baked) : place * part.model_from_mesh);
    set_flags(instance, instance_unbaked, !at_home || has_any(part.baked, instance_unbaked));
  });
}

void Models::show(std::span<const Model> models, bool shown) {
  change_instances(models, [&](Instance& instance, const Part& part, Entry&, size_t) {
    // What was removed stays so, and so do the originals in a pack that is not shown.
    const bool stays_hidden = has_any(instance, instance_removed) || has_any(part.baked, instance_hidden);
    set_flags(instance, instance_hidden, !shown || stays_hidden);
  });
}

void Models::set_lod(std::span<const Model> models, bool enabled) {
  change_instances(models, [&](Instance& instance, const Part& part, Entry&, size_t) {
    set_flags(instance, instance_no_lod, !enabled);
    set_flags(instance, instance_lod_forced, !enabled && !has_any(part.baked, instance_no_lod));
  });
}

void Models::remove(std::span<const Model> models) {
  change_instances(models, [](Instance& instance, const Part&, Entry&, size_t) {
    set_flags(instance, instance_hidden | instance_removed, true);
  });
  for (const Model handle : models) {
    // A batch may name a model twice.
    if (const Entry* model = entries_.find(handle); model && !model->home) {
      for (const uint32_t id : model->instances) instances_.remove_added(id);
    }
    entries_.remove(handle);
  }
}

void Models::remove_all_of(Pack pack) {
  entries_.for_each([&](Model handle, const Entry& model) {
    if (model.pack == pack) remove({&handle, 1});
  });
}

Models::Entry& Models::entry(Model model) {
  Entry* found = entries_.find(model);
  if (!found) fail(ErrorCode::invalid_argument, "model {} has been removed, or was never made", model.index);
  return *found;
}

}  // namespace sightline::world
