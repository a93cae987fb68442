#include "bake/scene_tables.hpp"

namespace sightline::bake {
namespace {

using pack::to_pack;

constexpr size_t rows_per_page = 4096;

std::vector<pack::Piece> piece_rows(const Level& level) {
  std::vector<pack::Piece> rows;
  rows.reserve(level.pieces.size());
  for (const Piece& piece : level.pieces) {
    rows.emplace_back(to_pack(piece.world_from_mesh), piece.mesh, piece.material, piece.node, piece.flags);
  }
  return rows;
}

std::vector<pack::District> district_rows(const Level& level) {
  std::vector<pack::District> rows;
  rows.reserve(level.districts.size());
  for (const District& district : level.districts) {
    rows.emplace_back(to_pack(district.bounds), district.piece_count, district.parent, district.error_m);
  }
  return rows;
}

std::vector<std::unique_ptr<pack::NodeT>> node_rows(const Scene& scene, const Level& level) {
  std::vector<std::unique_ptr<pack::NodeT>> rows;
  for (const Node& node : scene.nodes) {
    pack::NodeT& row = *rows.emplace_back(std::make_unique<pack::NodeT>());
    row.name = node.name;
    row.world_from_node = to_pack(node.world_from_node);
    row.children = node.children;
  }
  for (uint32_t id = 0; id < level.pieces.size(); ++id) {
    if (const uint32_t node = level.pieces[id].node; node != no_index) rows[node]->pieces.push_back(id);
  }
  return rows;
}

std::vector<std::unique_ptr<pack::MaterialT>> material_rows(const Scene& scene) {
  std::vector<std::unique_ptr<pack::MaterialT>> rows;
  rows.reserve(scene.materials.size());
  for (const Material& material : scene.materials) rows.push_back(std::make_unique<pack::MaterialT>(material));
  return rows;
}

}  // namespace

void write_scene_tables(const Scene& scene, const Level& level, pack::Writer& writer, pack::IndexT& index) {
  index.bounds = to_pack(level.bounds);
  index.pieces = writer.append_table(piece_rows(level), &pack::PiecePageT::pieces, rows_per_page);
  index.districts = writer.append_table(district_rows(level), &pack::DistrictPageT::districts, rows_per_page);
  index.nodes = writer.append_table(node_rows(scene, level), &pack::NodePageT::nodes, rows_per_page);
  index.materials = writer.append_table(material_rows(scene), &pack::MaterialPageT::materials, rows_per_page);
  if (scene.camera) {
    index.camera = std::make_unique<pack::CameraT>();
    index.camera->world_from_camera = to_pack(scene.camera->world_from_camera);
    index.camera->vertical_fov_radians = scene.camera->vertical_fov_radians;
  }
}

}  // namespace sightline::bake
