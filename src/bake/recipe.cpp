// The order of a bake's stages, and the public entry points.

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include "bake/atomic_file.hpp"
#include "bake/geometry/geometry.hpp"
#include "bake/import/import.hpp"
#include "bake/scene_tables.hpp"
#include "bake/settings.hpp"
#include "bake/textures/textures.hpp"
#include "bake/visibility/visibility.hpp"
#include "base/error.hpp"

namespace sightline {
namespace bake {
namespace {

BakeReport run_stages(const BakeDef& def, pack::Writer& writer) {
  check_settings(def.settings);
  Context context(def);
  pack::IndexT index;

  Scene scene = import_scene(def.level, context);
  Level level = cut_level(scene, context);
  const auto piece_count = uint32_t(level.pieces.size());
  uint64_t triangles = 0;
  for (const Piece& piece : level.pieces) triangles += level.meshes[piece.mesh].geometry.triangle_count();

  if (def.settings.visibility.enabled) {
    const std::vector<EyeCell> cells = find_eye_space(scene, context);
    if (!cells.empty()) index.visibility = write_visibility(scene, level, cells, writer, context);
  }
  index.meshes = write_meshes(build_lods(scene, level, context), writer, context);
  index.textures = write_textures(scene, writer, context);

  context.begin_stage("tables");
  write_scene_tables(scene, level, writer, index);
  const uint64_t bytes = writer.finish(index);
  context.advance();

  BakeReport report = context.finish();
  report.pieces = piece_count;
  report.cells = index.visibility ? index.visibility->cell_count : 0;
  report.triangles = triangles;
  report.bytes = bytes;
  return report;
}

BakeReport run(const BakeDef& def, pack::Writer::Sink sink) {
  const int threads = def.threads > 0 ? int(def.threads) : tbb::this_task_arena::max_concurrency();
  // Without this TBB would not start more threads than there are cores.
  const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism,
                                    std::max(threads, tbb::this_task_arena::max_concurrency()));
  pack::Writer writer(std::move(sink));
  return tbb::task_arena(threads).execute([&] { return run_stages(def, writer); });
}

}  // namespace
}  // namespace bake

Result<BakeReport> bake_to_file(const BakeDef& def, const std::filesystem::path& output) {
  return guarded([&] {
    if (std::error_code missing; equivalent(def.level, output, missing)) {
      fail(ErrorCode::invalid_argument, "{}: the pack would replace the level; choose another name", output.string());
    }
    bake::AtomicFile file(output);
    BakeReport report = bake::run(def, [&](uint64_t offset, auto bytes) { file.write(offset, bytes); });
    file.sync();
    file.commit();
    return report;
  });
}

Result<BakeReport> bake_to_memory(const BakeDef& def, std::vector<std::byte>& output) {
  return guarded([&] {
    std::vector<std::byte> pack;
    BakeReport report = bake::run(def, [&](uint64_t offset, std::span<const std::byte> bytes) {
      pack.resize(std::max<size_t>(pack.size(), offset + bytes.size()));
      std::ranges::copy(bytes, pack.data() + offset);
    });
    output = std::move(pack);
    return report;
  });
}

}  // namespace sightline
