#include "world/contents.hpp"

#include <unordered_set>

namespace sightline::world {
namespace {

using pack::items;
using Role = PackContents::Role;

Role role_of(const Instances& instances, uint32_t id) {
  const shared::Instance& instance = instances.instances[id];
  if (has_any(instance, shared::instance_proxy)) return Role::proxy;
  if (has_any(instance, shared::instance_occluder_only)) return Role::occluder_only;
  if (!instances.is_full_detail(id)) return Role::coarser_lod;
  return has_any(instance, shared::instance_unbaked) ? Role::outside_sets : Role::in_sets;
}

PackContents::Piece describe_piece(const OpenPack& pack, const Scene& scene, uint32_t piece) {
  const uint32_t id = pack.instances.first + piece;
  const shared::Instance& instance = scene.instances.instances[id];
  return {.role = role_of(scene.instances, id),
          .billboard = has_any(instance, shared::instance_billboard),
          .node = pack.node_of_piece[piece],
          .mesh = instance.mesh - pack.meshes.first,
          .material = instance.material - pack.materials.first,
          .triangles = uint32_t(scene.meshes.loads[instance.mesh].triangles),
          .world_from_mesh = to_api(transform_of(instance)),
          .bounds = to_api(scene.instances.bounds(instance))};
}

PackContents::Material describe_material(const pack::Material& stored) {
  PackContents::Material material{.name = flatbuffers::GetString(stored.name()),
                                  .material_class = MaterialClass(stored.alpha_mode()),
                                  .double_sided = stored.double_sided(),
                                  .alpha = stored.base_color()->w(),
                                  .alpha_cutoff = stored.alpha_cutoff()};
  if (const pack::TextureUse* use = stored.base_color_texture()) {
    material.base_color_texture = {.texture = use->texture(),
                                   .second_uv_set = use->second_uv_set(),
                                   .wrap_u = PackContents::Wrap(use->wrap_u()),
                                   .wrap_v = PackContents::Wrap(use->wrap_v()),
                                   .nearest = use->nearest(),
                                   .u_axis = {use->u_axis()->x(), use->u_axis()->y()},
                                   .v_axis = {use->v_axis()->x(), use->v_axis()->y()},
                                   .offset = {use->offset()->x(), use->offset()->y()}};
  }
  return material;
}

PackContents::Texture describe_texture(const pack::TextureT& stored) {
  PackContents::Texture texture{stored.width, stored.height, EnumNameTextureFormat(stored.format)};
  if (stored.srgb) texture.format += "_srgb";
  for (const pack::Blob& mip : stored.mips) texture.bytes += mip.bytes();
  return texture;
}

PackContents::Bytes count_bytes(const OpenPack& pack, const Scene& scene) {
  // Equal blobs are stored once.
  std::unordered_set<uint64_t> counted_offsets;
  PackContents::Bytes bytes{.index = pack.reader->file_bytes()};
  const auto count = [&](uint64_t& kind, const pack::Blob& blob) {
    if (!counted_offsets.insert(blob.offset()).second) return;
    pack.reader->require(blob.stored_bytes() <= bytes.index, "the blobs are larger than the file");
    kind += blob.stored_bytes();
    bytes.index -= blob.stored_bytes();
  };

  const pack::Index& index = pack.reader->index();
  for (const auto* table :
       {index.pieces(), index.districts(), index.nodes(), index.meshes(), index.materials(), index.textures()}) {
    for (const pack::TablePage& page : items(table)) count(bytes.tables, page.blob());
  }
  for (const MeshRanges& lists : pack.mesh_lists) {
    for (const pack::GeometryPageRef& page : scene.meshes.pages[lists.pages]) count(bytes.geometry, page.blob());
  }
  for (const pack::TextureT& texture : pack.textures) {
    for (const pack::Blob& mip : texture.mips) count(bytes.textures, mip);
  }
  if (const pack::VisibilityIndex* visibility = index.visibility()) {
    count(bytes.visibility, *visibility->targets());
    for (const pack::TileRef& tile : items(visibility->tiles())) count(bytes.visibility, tile.page());
  }
  return bytes;
}

}  // namespace

PackContents list_contents(const OpenPack& pack, const Scene& scene) {
  const pack::Index& index = pack.reader->index();
  PackContents contents{.meshes = pack.meshes.count,
                        .nodes = pack.nodes->size(),
                        .cells = index.visibility() ? index.visibility()->cell_count() : 0,
                        .bounds = to_api(pack::from_pack(*index.bounds())),
                        .bytes = count_bytes(pack, scene)};
  for (uint32_t piece = 0; piece < pack.instances.count; ++piece) {
    contents.pieces.push_back(describe_piece(pack, scene, piece));
  }
  // The world checked these pages when it opened the pack, but keeps no names.
  for (const pack::TablePage& page : items(index.materials())) {
    const auto stored = pack.reader->read_table<pack::MaterialPage>(page.blob());
    for (const pack::Material* material : *stored->materials()) {
      contents.materials.push_back(describe_material(*material));
    }
  }
  for (const pack::TextureT& texture : pack.textures) contents.textures.push_back(describe_texture(texture));
  return contents;
}

}  // namespace sightline::world
