#include <gtest/gtest.h>

#include "geometry/fixtures.hpp"
#include "pack/geometry_page.hpp"

namespace sightline::test {
namespace {

using pack::items;

/// The meshes of a scene, written to a pack in memory and opened again.
struct Written {
  explicit Written(const Baked& baked) {
    const BakeDef def;
    bake::Context context(def);
    pack::Writer writer([&](uint64_t offset, std::span<const std::byte> part) {
      bytes.resize(std::max<size_t>(bytes.size(), offset + part.size()));
      std::ranges::copy(part, bytes.data() + offset);
    });
    pack::IndexT index;
    pages = index.meshes = bake::write_meshes(baked.hierarchies, writer, context);
    writer.finish(index);
    reader.emplace(memory_source("test.sight", bytes));
  }

  std::vector<std::byte> bytes;
  std::vector<pack::TablePage> pages;
  std::optional<pack::Reader> reader;
};

TEST(Pages, HoldEveryTriangleAtFullDetail) {
  SceneBuilder builder;
  builder.box(vec3(0), vec3(1));
  builder.place(terrain(10, 60));
  const Baked baked(builder.scene());
  const Written written(baked);
  const auto table = written.reader->read_table<pack::MeshPage>(written.pages.at(0).blob());

  for (size_t id = 0; id < baked.level.meshes.size(); ++id) {
    const pack::MeshLevel& level = items(table->levels())[items(table->meshes())[id].first_level()];
    std::vector<Corners> triangles;
    for (const pack::Cluster& cluster :
         items(table->clusters()).subspan(level.first_cluster(), level.cluster_count())) {
      EXPECT_EQ(cluster.finer_group(), no_index);
      const pack::PageStreams page = read_page(*written.reader, items(table->pages())[cluster.page()]);
      const auto indices = std::span(page.indices).subspan(cluster.first_triangle() * 3, cluster.triangle_count() * 3);
      EXPECT_EQ(std::ranges::min(indices), cluster.first_vertex());
      EXPECT_EQ(std::ranges::max(indices), cluster.first_vertex() + cluster.vertex_count() - 1);
      EXPECT_EQ(page.attributes[cluster.first_vertex()].color, 0xffffffff);
      std::ranges::copy(triangles_of(page.positions, indices), std::back_inserter(triangles));
    }
    EXPECT_EQ(sorted(triangles), sorted(triangles_of(baked.level.meshes[id].geometry)));
  }
}

TEST(Pages, TinyMeshesShareThem) {
  SceneBuilder builder;
  for (int i = 0; i < 10000; ++i) builder.quad({i % 100, 0, i / 100}, {0, 0, 1}, {1, 0, 0}, {.marks = {.lod = false}});
  const Written written{Baked(builder.scene())};
  EXPECT_EQ(written.pages.size(), 2U);
  EXPECT_LE(written.reader->read_table<pack::MeshPage>(written.pages[0].blob())->pages()->size(), 8U);
  EXPECT_LT(written.bytes.size(), 10000U * 40);
}

}  // namespace
}  // namespace sightline::test
