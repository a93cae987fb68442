#include <glm/gtc/packing.hpp>

#include "pack/geometry_page.hpp"
#include "sightline/inspect.hpp"
#include "world/contents.hpp"

namespace sightline {

struct Inspector::Parts {
  explicit Parts(PackSource source)
      // Its tasks run at once. What it fails to read of the cells is reported when they are read again here.
      : pack({std::move(source)}, scene, {}, [](const Error&) {}) {
    while (!pack.ready()) pack.continue_opening();
    contents = list_contents(pack, scene);
  }

  void require_row(const char* kind, uint32_t row, size_t count) const {
    if (row >= count) fail(ErrorCode::invalid_argument, "{} has no {} {}", pack.reader->name(), kind, row);
  }

  const pack::VisibilityTile& tile(uint32_t number) {
    if (number != last_tile_number) {
      last_tile = std::make_unique<pack::VisibilityTile>(*pack.reader, number);
      last_tile_number = number;
    }
    return *last_tile;
  }

  const pack::VisibilityTile& tile_of_cell(uint32_t cell) {
    require_row("cell", cell, contents.cells);
    const auto holds = [&](const auto& cells) { return cell - cells.first_cell() < cells.cell_count(); };
    if (last_tile && holds(*last_tile)) return *last_tile;
    const std::span tiles = pack::items(pack.reader->index().visibility()->tiles());
    const auto found = std::ranges::partition_point(
        tiles, [&](const pack::TileRef& ref) { return uint64_t{ref.first_cell()} + ref.cell_count() <= cell; });
    pack.reader->require(found != tiles.end() && holds(*found), "a cell is in no tile");
    return tile(uint32_t(found - tiles.begin()));
  }

  const pack::PageStreams& page(uint32_t number) {
    if (number != last_page_number) {
      last_page = read_page(*pack.reader, scene.meshes.pages[number]);
      last_page_number = number;
    }
    return last_page;
  }

  void add_cluster(const shared::Mesh& mesh, const shared::Cluster& cluster, MeshSurface& surface) {
    const pack::PageStreams& streams = page(cluster.page);
    const Range vertices{cluster.first_vertex, cluster.counts >> 16};
    const uint32_t triangles = cluster.counts & 0xffff;
    for (const uint32_t index : std::span(streams.indices).subspan(cluster.first_triangle * 3, triangles * 3)) {
      pack.reader->require(vertices.contains(index), "a cluster uses another's vertex");
      surface.indices.push_back(surface.vertices.size() + index - vertices.first);
    }
    for (uint32_t i = vertices.first; i < vertices.end(); ++i) {
      const shared::VertexAttributes& stored = streams.attributes[i];
      const vec2 uv1 = mesh.uv1_offset + mesh.uv1_scale * glm::unpackUnorm2x16(stored.uv1);
      surface.vertices.push_back({.position = to_api(streams.positions[i]),
                                  .alpha = glm::unpackUnorm4x8(stored.color).a,
                                  .uvs = {{{stored.u, stored.v}, {uv1.x, uv1.y}}}});
    }
  }

  world::Scene scene;
  world::OpenPack pack;
  PackContents contents;

  uint32_t last_tile_number = no_index;
  std::unique_ptr<pack::VisibilityTile> last_tile;
  uint32_t last_page_number = no_index;
  pack::PageStreams last_page;
};

Result<Inspector> Inspector::open(PackSource source) {
  return guarded([&] { return Inspector(std::make_unique<Parts>(std::move(source))); });
}

Inspector::Inspector(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Inspector::Inspector(Inspector&&) noexcept = default;
Inspector& Inspector::operator=(Inspector&&) noexcept = default;
Inspector::~Inspector() = default;

const PackContents& Inspector::contents() const { return parts_->contents; }

Result<std::optional<uint32_t>> Inspector::find_cell(const Point& eye) {
  return guarded([&]() -> std::optional<uint32_t> {
    const pack::VisibilityIndex* index = parts_->pack.reader->index().visibility();
    const std::optional<uint32_t> tile = index ? find_visibility_tile(*index, from_api(eye)) : std::nullopt;
    return tile ? parts_->tile(*tile).locate(from_api(eye)) : std::nullopt;
  });
}

Result<Bounds> Inspector::read_cell_bounds(uint32_t cell) {
  return guarded([&] { return to_api(parts_->tile_of_cell(cell).bounds(cell)); });
}

Result<> Inspector::read_set(uint32_t cell, std::vector<uint32_t>& pieces) {
  return guarded([&] { parts_->tile_of_cell(cell).pieces(cell, pieces); });
}

Result<MeshSurface> Inspector::read_mesh(uint32_t mesh) {
  return guarded([&] {
    parts_->require_row("mesh", mesh, parts_->contents.meshes);
    const world::Meshes& meshes = parts_->scene.meshes;
    const shared::Mesh& row = meshes.meshes[parts_->pack.meshes.first + mesh];
    const shared::MeshLevel& finest = meshes.levels[row.first_level];
    MeshSurface surface;
    for (const shared::Cluster& cluster : meshes.clusters[Range{finest.first_cluster, finest.cluster_count}]) {
      parts_->add_cluster(row, cluster, surface);
    }
    return surface;
  });
}

Result<std::vector<uint8_t>> Inspector::read_alpha(uint32_t texture) {
  return guarded([&] {
    parts_->require_row("texture", texture, parts_->contents.textures.size());
    const std::vector<std::byte> rgba = parts_->pack.reader->read(parts_->pack.textures[texture].mips.front());
    std::vector<uint8_t> alpha(rgba.size() / 4);
    for (size_t i = 0; i < alpha.size(); ++i) alpha[i] = uint8_t(rgba[4 * i + 3]);
    return alpha;
  });
}

}  // namespace sightline
