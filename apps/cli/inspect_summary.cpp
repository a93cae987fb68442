#include "cli/inspect_summary.hpp"

#include <format>
#include <map>

#include "cli/spread.hpp"

namespace sightline::cli {
namespace {

using Role = PackContents::Role;

constexpr size_t materials_named_in_text = 8;

struct Amount {
  uint64_t pieces = 0;
  uint64_t triangles = 0;

  void add(const PackContents::Piece& piece) {
    ++pieces;
    triangles += piece.triangles;
  }
};

void to_json(Json& json, const Amount& amount) { json = {{"pieces", amount.pieces}, {"triangles", amount.triangles}}; }

/// Each part of the summary adds itself to both forms.
struct Summary {
  const PackContents& contents;
  Json json;
  std::string text;

  /// A line of a table: a label, and two columns of figures.
  void add_row(const std::string& label, const std::string& first, const std::string& second) {
    text += std::format("\n{:<40} {:>11} {:>14}", label, first, second);
  }
  void add_heading(const std::string& label, const std::string& first, const std::string& second) {
    text += '\n';
    add_row(label, first, second);
  }
  void add_row(const std::string& label, const Amount& amount) {
    add_row(label, grouped(amount.pieces), grouped(amount.triangles));
  }

  void add_roles();
  void add_sets(const std::vector<CellLoad>& cells);
  void add_class(MaterialClass material_class);
  void add_texture_arrays();
  void add_bytes();
};

void Summary::add_roles() {
  // In the order of Role.
  constexpr std::array<std::pair<const char*, const char*>, 5> names{{{"in_sets", "culled by the sets"},
                                                                      {"outside_sets", "dynamic or excluded"},
                                                                      {"coarser_lod", "coarser authored LODs"},
                                                                      {"proxy", "proxies"},
                                                                      {"occluder_only", "undrawn occluders"}}};
  std::array<Amount, names.size()> amounts;
  for (const PackContents::Piece& piece : contents.pieces) amounts[size_t(piece.role)].add(piece);
  add_heading("Roles", "pieces", "triangles");
  for (size_t role = 0; role < names.size(); ++role) {
    json["roles"][names[role].first] = amounts[role];
    if (amounts[role].pieces > 0) add_row(std::string("  ") + names[role].second, amounts[role]);
  }
}

void Summary::add_sets(const std::vector<CellLoad>& cells) {
  json["sets"] = nullptr;
  if (cells.empty()) return;
  const Spread pieces = spread_of(cells, &CellLoad::pieces);
  const Spread triangles = spread_of(cells, &CellLoad::triangles);
  json["sets"] = {{"pieces", pieces}, {"triangles", triangles}};
  add_heading("Sets", "pieces", "triangles");
  for (const auto& [label, figure] :
       {std::pair{"  median", &Spread::median}, {"  p95", &Spread::p95}, {"  max", &Spread::max}}) {
    add_row(label, {uint64_t(pieces.*figure), uint64_t(triangles.*figure)});
  }
}

void Summary::add_class(MaterialClass material_class) {
  Amount total;
  std::map<uint32_t, Amount> by_material;
  for (const PackContents::Piece& piece : contents.pieces) {
    const bool full_detail = piece.role == Role::in_sets || piece.role == Role::outside_sets;
    if (!full_detail || contents.materials[piece.material].material_class != material_class) continue;
    total.add(piece);
    by_material[piece.material].add(piece);
  }
  std::vector<std::pair<uint32_t, Amount>> materials(by_material.begin(), by_material.end());
  std::ranges::stable_sort(materials, std::greater(), [](const auto& entry) { return entry.second.triangles; });

  const char* const name = std::array{"opaque", "cutout", "blended"}[size_t(material_class)];
  add_row(std::format("  {}", name), total);
  Json list = Json::array();
  for (const auto& [id, amount] : materials) {
    const std::string& material = contents.materials[id].name;
    list.push_back({{"material", id}, {"name", material}});
    list.back().update(amount);
    if (list.size() > materials_named_in_text) continue;
    add_row(material.empty() ? std::format("    material {}", id) : std::format("    {:.36}", material), amount);
  }
  if (list.size() > materials_named_in_text) {
    text += std::format("\n    and {} more, which --json lists", list.size() - materials_named_in_text);
  }
  json["classes"][name] = total;
  json["classes"][name]["materials"] = std::move(list);
}

void Summary::add_texture_arrays() {
  struct Array {
    uint32_t layers = 0;
    uint64_t bytes = 0;
  };
  std::map<std::tuple<uint32_t, uint32_t, std::string>, Array, std::greater<>> arrays;
  for (const PackContents::Texture& texture : contents.textures) {
    Array& array = arrays[{texture.width, texture.height, texture.format}];
    ++array.layers;
    array.bytes += texture.bytes;
  }
  Json& list = json["texture_arrays"] = Json::array();
  if (!arrays.empty()) add_heading("Texture arrays", "layers", "GPU bytes");
  for (const auto& [shape, array] : arrays) {
    const auto& [width, height, format] = shape;
    list.push_back(
        {{"width", width}, {"height", height}, {"format", format}, {"layers", array.layers}, {"bytes", array.bytes}});
    add_row(std::format("  {}x{} {}", width, height, format), grouped(array.layers), grouped(array.bytes));
  }
}

void Summary::add_bytes() {
  const auto [geometry, textures, visibility, tables, index] = contents.bytes;
  const uint64_t total = geometry + textures + visibility + tables + index;
  add_heading("File", "share", "bytes");
  for (const auto& [kind, bytes] : {std::pair{"geometry", geometry},
                                    {"textures", textures},
                                    {"visibility", visibility},
                                    {"tables", tables},
                                    {"index", index},
                                    {"total", total}}) {
    json["bytes"][kind] = bytes;
    add_row(std::format("  {}", kind), std::format("{:.1f}%", 100 * double(bytes) / double(total)), grouped(bytes));
  }
  json["visibility_bytes_per_cell"] = nullptr;
  if (contents.cells == 0) return;
  const double bytes_per_cell = double(visibility) / contents.cells;
  json["visibility_bytes_per_cell"] = bytes_per_cell;
  add_row("  visibility per cell", "", std::format("{:.1f}", bytes_per_cell));
}

}  // namespace

std::vector<CellLoad> measure_cells(Inspector& inspector) {
  // A list of its own stays in the processor's cache.
  std::vector<uint32_t> triangles_of_piece;
  for (const PackContents::Piece& piece : inspector.contents().pieces) {
    triangles_of_piece.push_back(piece.role == Role::in_sets ? piece.triangles : 0);
  }
  std::vector<CellLoad> cells;
  std::vector<uint32_t> set;
  for (uint32_t cell = 0; cell < inspector.contents().cells; ++cell) {
    CellLoad load{inspector.read_cell_bounds(cell).value()};
    inspector.read_set(cell, set).value();
    for (const uint32_t piece : set) {
      load.pieces += triangles_of_piece[piece] > 0;
      load.triangles += triangles_of_piece[piece];
    }
    cells.push_back(load);
  }
  return cells;
}

Output summarise(const std::string& name, const PackContents& contents, const std::vector<CellLoad>& cells) {
  const auto [min, max] = contents.bounds;
  Summary summary{contents,
                  {{"cells", contents.cells}, {"nodes", contents.nodes}, {"bounds", {{"min", min}, {"max", max}}}},
                  std::format("{}: {:.0f} x {:.0f} x {:.0f} m, {} nodes, {}", name, max[0] - min[0], max[1] - min[1],
                              max[2] - min[2], grouped(contents.nodes),
                              cells.empty() ? "no baked visibility" : grouped(contents.cells) + " cells")};
  summary.add_sets(cells);
  summary.add_roles();
  summary.add_heading("Draw classes", "pieces", "triangles");
  for (const MaterialClass material_class : material_classes) summary.add_class(material_class);
  summary.add_texture_arrays();
  summary.add_bytes();
  return {summary.json, summary.text};
}

}  // namespace sightline::cli
