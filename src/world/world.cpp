#include "sightline/world.hpp"

#include "world/draw_order.hpp"
#include "world/state.hpp"

namespace sightline {
namespace {

using world::OpenPack;

uint32_t instance_of(const OpenPack& pack, uint32_t piece) {
  const uint32_t count = pack.instances.count - pack.proxy_count;
  if (piece >= count)
    fail(ErrorCode::invalid_argument, "{} has {} pieces, so no piece {}", pack.reader->name(), count, piece);
  return pack.instances.first + piece;
}

uint32_t material_row(const OpenPack& pack, uint32_t material) {
  if (material >= pack.materials.count) {
    fail(ErrorCode::invalid_argument, "{} has {} materials, so no material {}", pack.reader->name(),
         pack.materials.count, material);
  }
  return pack.materials.first + material;
}

WorldBox in_world(const OpenPack& pack, const WorldBox& box) { return {box.min + pack.origin, box.max + pack.origin}; }
Transform in_world(const OpenPack& pack, const Affine& transform) {
  return to_api(Affine{transform.linear, transform.translation + pack.origin});
}

}  // namespace

World::World(WorldDef def) : state_(std::make_unique<world::State>(std::move(def))) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Result<Pack> World::open(PackDef def) {
  return guarded([&] { return state_->open(std::move(def)); });
}

Result<> World::close(Pack pack) {
  return guarded([&] { state_->close(pack); });
}

Result<> World::update(std::span<const Point> eyes) {
  return guarded([&] { state_->update(eyes); });
}

std::optional<Event> World::poll_event() {
  if (state_->events.empty()) return std::nullopt;
  Event event = std::move(state_->events.front());
  state_->events.pop_front();
  return event;
}

bool World::settled() const { return state_->settled(); }

std::optional<uint32_t> World::cell(Pack pack) const {
  state_->check_sets();
  const auto* found = state_->packs.find(pack);
  return found && (*found)->has_set() ? (*found)->cells->cell() : std::nullopt;
}

Result<std::span<const VisiblePiece>> World::visible_pieces(Pack pack) {
  return guarded([&] {
    state_->check_sets();
    OpenPack& open = state_->ready_pack(pack);
    const WorldBox eyes = open.has_set() ? in_world(open, open.cells->bounds()) : state_->eyes;
    list_in_draw_order(state_->scene.instances, open, eyes, open.visible_pieces);
    return std::span<const VisiblePiece>(open.visible_pieces);
  });
}

bool World::may_be_visible(const Bounds& box) {
  const std::optional<world::HiddenSpace> space = state_->hidden_space();
  return !space || !space->hides(from_api(box));
}

Result<PackInfo> World::info(Pack pack) const {
  return guarded([&] {
    const OpenPack& open = state_->ready_pack(pack);
    const pack::Index& index = open.reader->index();
    PackInfo info{.bounds = to_api(in_world(open, from_pack(*index.bounds()))),
                  .pieces = open.instances.count - open.proxy_count,
                  .nodes = open.nodes->size(),
                  .materials = open.materials.count,
                  .cells = index.visibility() ? index.visibility()->cell_count() : 0};
    if (const pack::Camera* camera = index.camera()) {
      info.camera = {in_world(open, from_pack(*camera->world_from_camera())), camera->vertical_fov_radians()};
    }
    return info;
  });
}

Result<PieceInfo> World::piece_info(Pack pack, uint32_t piece) const {
  return guarded([&] {
    const OpenPack& open = state_->ready_pack(pack);
    const world::Scene& scene = state_->scene;
    const shared::Instance& instance = scene.instances.instances[instance_of(open, piece)];
    return PieceInfo{.node = open.node_of_piece[piece],
                     .material = instance.material - open.materials.first,
                     .material_class = MaterialClass(world::class_of(instance)),
                     .world_from_mesh = to_api(world::transform_of(instance)),
                     .bounds = to_api(scene.instances.bounds(instance)),
                     .triangles = uint32_t(scene.meshes.loads[instance.mesh].triangles)};
  });
}

Result<Triangles> World::read_triangles(Pack pack, uint32_t piece) const {
  return guarded([&] {
    const OpenPack& open = state_->ready_pack(pack);
    const world::Scene& scene = state_->scene;
    return scene.meshes.read_triangles(*open.reader, scene.instances.instances[instance_of(open, piece)].mesh);
  });
}

Result<NodeInfo> World::read_node(Pack pack, uint32_t node) const {
  return guarded([&] {
    OpenPack& open = state_->ready_pack(pack);
    NodeInfo info = open.nodes->read(node);
    info.world_from_node = in_world(open, from_api(info.world_from_node));
    return info;
  });
}

Result<uint32_t> World::find_node(Pack pack, std::string_view name) const {
  return guarded([&] { return state_->ready_pack(pack).nodes->find(name); });
}

Result<Model> World::find_model(Pack pack, uint32_t node) {
  return guarded([&] { return state_->models.find(pack, state_->ready_pack(pack), node); });
}

Result<std::vector<Model>> World::add_models(Model source, std::span<const Transform> world_from_model) {
  return guarded([&] { return state_->models.copy(source, world_from_model); });
}

Result<Model> World::add_occluder(Model source) {
  return guarded([&] { return state_->models.copy_as_occluder(source); });
}

Result<> World::move_models(std::span<const Model> models, std::span<const Transform> world_from_model) {
  return guarded([&] { state_->models.move(models, world_from_model); });
}

Result<> World::show_models(std::span<const Model> models, bool shown) {
  return guarded([&] { state_->models.show(models, shown); });
}

Result<> World::set_lod(std::span<const Model> models, bool enabled) {
  return guarded([&] { state_->models.set_lod(models, enabled); });
}

Result<> World::remove_models(std::span<const Model> models) {
  return guarded([&] { state_->models.remove(models); });
}

Result<MaterialFactors> World::material_factors(Pack pack, uint32_t material) const {
  return guarded([&] { return state_->scene.materials.factors(material_row(state_->ready_pack(pack), material)); });
}

Result<> World::set_material_factors(Pack pack, uint32_t material, const MaterialFactors& factors) {
  return guarded([&] {
    const OpenPack& open = state_->ready_pack(pack);
    const uint32_t row = material_row(open, material);
    if (const auto flags = state_->scene.materials.set_factors(row, factors)) {
      state_->scene.instances.restyle(open.instances, row, *flags);
    }
  });
}

}  // namespace sightline
