// One pack in the world: reads its tables into the world's, and gives their rows back when it goes.
#pragma once

#include "world/cell_tracker.hpp"
#include "world/instances.hpp"
#include "world/materials.hpp"
#include "world/nodes.hpp"

namespace sightline::world {

/// The tables that all packs share.
struct Scene {
  Meshes meshes;
  Materials materials;
  Instances instances{meshes};
};

class OpenPack {
 public:
  OpenPack(PackDef def, Scene& scene, RunTask run_task, CellTracker::ReportFailure report_failed_read);
  OpenPack(const OpenPack&) = delete;
  OpenPack& operator=(const OpenPack&) = delete;
  ~OpenPack();

  /// Takes in the pages that have been read, and starts on the next. Throws if the pack cannot be opened.
  void continue_opening();
  bool ready() const { return stage_ == Stage::ready; }

  /// Whether the eyes' baked set can be trusted.
  bool has_set() const { return cells && cells->cell() && !set_has_hole; }

  const dvec3 origin;
  const bool shown;
  std::shared_ptr<const pack::Reader> reader;

  // Where its rows are. A piece's instance is `instances.first` plus its id.
  Range instances;
  Range districts;
  Range meshes;
  Range materials;
  std::vector<MeshRanges> mesh_lists;
  std::vector<Range> texture_uses;

  std::vector<pack::TextureT> textures;
  std::vector<uint32_t> node_of_piece;
  uint32_t proxy_count = 0;  ///< They follow all other pieces.
  ClassLoads loads{};
  std::optional<Nodes> nodes;
  std::optional<CellTracker> cells;  ///< None in a pack without baked visibility.
  bool set_has_hole = false;
  std::vector<VisiblePiece> visible_pieces;  ///< The list that the host was last given.

 private:
  /// Each stage needs what the one before has read.
  enum class Stage { index, tables, pieces, ready };

  template <class Read, class Take>
  void read_pages(const flatbuffers::Vector<const pack::TablePage*>* pages, Read read, Take take);
  void read_tables();
  void load_districts();
  void read_pieces();
  void load_piece(uint32_t id, const pack::Piece& piece);

  Scene& scene_;
  RunTask run_task_;
  CellTracker::ReportFailure report_failed_read_;
  Loader loader_;
  Stage stage_ = Stage::index;
  std::vector<pack::District> stored_districts_;
};

}  // namespace sightline::world
