#include "world/open_pack.hpp"

#include "pack/vertex.h"

namespace sightline::world {
namespace {

using pack::from_pack;
using pack::PieceFlags;

/// Spreads the opening of a large pack over frames.
constexpr int max_pages_an_update = 8;

/// Reads a page whose rows are structs.
template <class Page, class Row>
std::vector<Row> read_rows(const pack::Reader& reader, const pack::TablePage& page,
                           const flatbuffers::Vector<const Row*>* (Page::*list)() const) {
  const auto stored = reader.read_table<Page>(page.blob());
  const std::span rows = pack::items((*stored.*list)());
  reader.require(rows.size() == page.rows(), "a page has the wrong length");
  return {rows.begin(), rows.end()};
}

uint32_t instance_flags(PieceFlags flags, const shared::Material& material) {
  constexpr std::pair<PieceFlags, uint32_t> meanings[] = {
      {PieceFlags::outside_sets, shared::instance_unbaked},
      {PieceFlags::hides_in_sets, shared::instance_hides_in_sets},
      {PieceFlags::occluder, shared::instance_occluder},
      {PieceFlags::occluder_only,
       shared::instance_occluder | shared::instance_occluder_only | shared::instance_unbaked},
      {PieceFlags::no_lod, shared::instance_no_lod},
      {PieceFlags::proxy, shared::instance_proxy},
      {PieceFlags::billboard, shared::instance_billboard},
  };
  uint32_t result = material.material_class;
  if (material.flags & shared::material_double_sided) result |= shared::instance_double_sided;
  for (const auto& [stored, meaning] : meanings) result |= has(flags, stored) ? meaning : 0;
  return result;
}

}  // namespace

OpenPack::OpenPack(PackDef def, Scene& scene, RunTask run_task, CellTracker::ReportFailure report_failed_read)
    : origin(from_api(def.origin)),
      shown(def.shown),
      scene_(scene),
      run_task_(std::move(run_task)),
      report_failed_read_(std::move(report_failed_read)),
      loader_(run_task_) {
  loader_.start([source = std::move(def.source)] { return std::make_shared<const pack::Reader>(source); },
                [this](auto result) { reader = result.value(); });
}

OpenPack::~OpenPack() {
  scene_.instances.free(instances, districts);
  scene_.meshes.meshes.free(meshes);
  for (const MeshRanges& lists : mesh_lists) scene_.meshes.remove(lists);
  scene_.materials.materials.free(materials);
  for (const Range uses : texture_uses) scene_.materials.uses.free(uses);
}

void OpenPack::continue_opening() {
  while (!ready()) {
    for (int taken = 0; taken < max_pages_an_update && loader_.deliver();) ++taken;
    if (loader_.pending() > 0) return;
    stage_ = Stage(int(stage_) + 1);
    if (stage_ == Stage::tables) read_tables();
    if (stage_ == Stage::pieces) read_pieces();
  }
}

// Starts a task for each page. `read(reader, page)` runs in it, and `take(first_row, rows)` in a later update.
template <class Read, class Take>
void OpenPack::read_pages(const flatbuffers::Vector<const pack::TablePage*>* pages, Read read, Take take) {
  uint32_t first_row = 0;
  for (const pack::TablePage& page : pack::items(pages)) {
    loader_.start([source = reader, page, read] { return read(*source, page); },
                  [first_row, take](auto result) { take(first_row, std::move(result).value()); });
    first_row += page.rows();
  }
}

void OpenPack::read_tables() {
  const pack::Index& index = reader->index();
  instances = scene_.instances.allocate(row_count(*reader, index.pieces()));
  districts = scene_.instances.allocate_districts(row_count(*reader, index.districts()));
  meshes = scene_.meshes.meshes.allocate(row_count(*reader, index.meshes()));
  materials = scene_.materials.materials.allocate(row_count(*reader, index.materials()));
  const uint32_t texture_count = row_count(*reader, index.textures());
  reader->require(texture_count <= uint64_t(materials.count) * std::size(shared::Material{}.textures),
                  "there are more textures than the materials can use");
  textures.resize(texture_count);
  stored_districts_.resize(districts.count);
  node_of_piece.resize(instances.count);
  nodes.emplace(reader);
  if (index.visibility() && shown) cells.emplace(reader, run_task_, report_failed_read_);

  read_pages(
      index.meshes(), [](const auto& from, const auto& page) { return MeshRows(from, page); },
      [this](uint32_t first, MeshRows rows) {
        mesh_lists.push_back(scene_.meshes.add(meshes.first + first, std::move(rows)));
      });
  read_pages(
      index.materials(), [=](const auto& from, const auto& page) { return MaterialRows(from, page, texture_count); },
      [this](uint32_t first, MaterialRows rows) {
        texture_uses.push_back(scene_.materials.add(materials.first + first, std::move(rows)));
      });
  read_pages(index.textures(), read_textures,
             [this](uint32_t first, auto rows) { std::ranges::move(rows, textures.begin() + first); });
  read_pages(
      index.districts(),
      [](const auto& from, const auto& page) { return read_rows(from, page, &pack::DistrictPage::districts); },
      [this](uint32_t first, const auto& rows) { std::ranges::copy(rows, stored_districts_.begin() + first); });
}

void OpenPack::load_districts() {
  uint32_t first_piece = 0;
  for (uint32_t i = 0; i < districts.count; ++i) {
    const pack::District& district = stored_districts_[i];
    const bool is_root = district.parent() == no_index;
    reader->require(district.piece_count() <= std::min(shared::max_district_pieces, instances.count - first_piece) &&
                        (is_root || (district.parent() > i && district.parent() < districts.count)),
                    "a district names a piece or a parent that does not exist");
    const WorldBox stored = from_pack(district.bounds());
    const WorldBox bounds{stored.min + origin, stored.max + origin};
    if (!within_world(bounds.min) || !within_world(bounds.max)) {
      fail(ErrorCode::limit, "{}: the level reaches more than {} km from the world's origin", reader->name(),
           max_coordinate_m / 1000);
    }
    scene_.instances.load_district(districts.first + i,
                                   {.bounds = bounds,
                                    .instances = {instances.first + first_piece, district.piece_count()},
                                    .parent = is_root ? no_index : districts.first + district.parent(),
                                    .error_m = district.error_m()});
    first_piece += district.piece_count();
  }
  reader->require(first_piece == instances.count, "a piece is in no district");
  stored_districts_ = std::vector<pack::District>();
}

void OpenPack::read_pieces() {
  load_districts();
  read_pages(
      reader->index().pieces(),
      [](const auto& from, const auto& page) { return read_rows(from, page, &pack::PiecePage::pieces); },
      [this](uint32_t first, const std::vector<pack::Piece>& pieces) {
        for (uint32_t i = 0; i < pieces.size(); ++i) load_piece(first + i, pieces[i]);
      });
}

void OpenPack::load_piece(uint32_t id, const pack::Piece& piece) {
  const bool is_proxy = has(piece.flags(), PieceFlags::proxy);
  reader->require(
      piece.mesh() < meshes.count && piece.material() < materials.count && (is_proxy || piece.node() < nodes->size()),
      "a piece names a mesh, a material or a node that does not exist");
  Affine world_from_mesh = from_pack(piece.world_from_mesh());
  world_from_mesh.translation += origin;
  reader->require(is_placeable(world_from_mesh), "a piece lies outside the world");

  shared::Instance instance{.mesh = meshes.first + piece.mesh(), .material = materials.first + piece.material()};
  set_flags(instance, instance_flags(piece.flags(), scene_.materials.materials[instance.material]), true);
  set_transform(instance, world_from_mesh);
  // A pack that is not shown keeps its instances for copying, and no list of candidates takes them.
  if (!shown) set_flags(instance, shared::instance_hidden, true);
  scene_.instances.load(instances.first + id, instance);
  scene_.instances.count(instance, loads);
  node_of_piece[id] = piece.node();
  proxy_count += is_proxy;
}

}  // namespace sightline::world
