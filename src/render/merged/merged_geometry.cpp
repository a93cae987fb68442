#include "render/merged/merged_geometry.hpp"

#include "render/draw/surface_pipeline.hpp"

namespace sightline::render {
namespace {

using namespace shared;

constexpr uint32_t find_shader[] =
#include "shaders/find.inc"
    ;
constexpr uint32_t expand_shader[] =
#include "shaders/expand.inc"
    ;

constexpr VkBufferUsageFlags vertex_usage = gpu::storage | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
/// Within this distance of their origin, positions keep a hundredth of a millimetre.
constexpr double max_origin_distance_m = 120;

MergedPass first_pass(uint32_t vertex_capacity) {
  // An overflow draw fetches as many vertices as it has indices, and ignores them.
  vertex_capacity = std::clamp(vertex_capacity, overflow_index_count, 1U << 26);
  // Room for clusters of 8 vertices on average.
  return {.vertex_capacity = vertex_capacity, .table_size = std::bit_ceil(vertex_capacity / 4)};
}

}  // namespace

MergedGeometry::MergedGeometry(const Layouts& layouts, uint32_t vertex_capacity)
    : layouts_(layouts),
      pass_(first_pass(vertex_capacity)),
      find_(layouts.make_compute(find_shader)),
      expand_(layouts.make_compute(expand_shader)),
      table_(layouts.device, gpu::storage, 2 * sizeof(MergedUse) + pass_.table_size * sizeof(MergedEntry)),
      places_(layouts.device, gpu::storage, pass_.table_size / 2 * sizeof(MergedPlace)),
      positions_(layouts.device, vertex_usage, pass_.vertex_capacity * sizeof(vec3)),
      attributes_(layouts.device, vertex_usage, pass_.vertex_capacity * sizeof(VertexAttributes)),
      tags_(layouts.device, vertex_usage, pass_.vertex_capacity * sizeof(uint32_t)),
      indices_(layouts.device, gpu::storage | VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
               overflow_index_count * sizeof(uint32_t) + pass_.vertex_capacity * sizeof(uvec3)),
      set_(layouts.merged) {
  set_.follow(std::array{&table_, &places_, &positions_, &attributes_, &tags_, &indices_});
}

void MergedGeometry::plan(const dvec3& camera, uint64_t packs_version, gpu::Uploads& uploads) {
  if (pass_.number == 0) write_overflow_indices<uint32_t>(indices_, uploads);
  const bool is_far = distance(camera, dvec3(origin_block_) * double(block_size_m)) > max_origin_distance_m;
  if (is_far) origin_block_ = round(camera / double(block_size_m));
  pass_.must_restart = std::exchange(packs_version_, packs_version) != packs_version || is_far;
  ++pass_.number;
}

void MergedGeometry::record(gpu::Recorder& recorder, DrawList& list) {
  if (pass_.number == 1) {
    recorder.use(table_, gpu::copy_write).use(places_, gpu::copy_write).barrier();
    for (const gpu::Buffer* buffer : {&table_, &places_}) {
      recorder.vk.CmdFillBuffer(recorder.commands, **buffer, 0, VK_WHOLE_SIZE, 0);
    }
  }
  layouts_.bind(recorder.commands, VK_PIPELINE_BIND_POINT_COMPUTE, Layouts::merged_set, {*set_});
  layouts_.push(recorder.commands, pass_);
  const uint32_t clusters = std::clamp(list.expected_clusters(), 1U, pass_.table_size / 2);
  const auto groups = [&](uint32_t each) { return uvec3(std::min(divide_up(clusters, each), 4096U), 1, 1); };

  recorder.use(list.state, gpu::compute_read).use(list.visible, gpu::compute_read);
  recorder.use(table_, gpu::compute_write).use(places_, gpu::compute_write).dispatch(*find_, groups(lanes));

  const std::array drawn{&positions_, &attributes_, &tags_, &indices_};
  for (gpu::Buffer* buffer : drawn) recorder.use(*buffer, gpu::compute_write);
  recorder.use(list.state, gpu::compute_write).use(list.commands, gpu::compute_write);
  recorder.use(table_, gpu::compute_write).use(places_, gpu::compute_write).dispatch(*expand_, groups(expand_batch));
  for (gpu::Buffer* buffer : drawn) recorder.use(*buffer, gpu::draw_read);
}

bool MergedGeometry::fits_easily(const uvec4& tally) const {
  return std::max(tally.z, tally.w) <= pass_.vertex_capacity / 4 * 3 && tally.x <= pass_.table_size / 8 * 3;
}

uint32_t MergedGeometry::draw_count(const DrawList& list, uint32_t material_class) const {
  world::Load listed;
  for (uint32_t i = material_class; i < class_count; ++i) listed.add(list.loads()[i]);
  const bool fits =
      std::max(listed.vertices, listed.triangles) <= pass_.vertex_capacity && listed.clusters <= pass_.table_size / 2;
  return fits ? 1 : 2;
}

void MergedGeometry::draw(VkCommandBuffer commands, const DrawList& list, uint32_t material_class,
                          bool as_multi_draw) const {
  bind_streams(layouts_.device, commands, {*positions_, *attributes_, *tags_});
  layouts_.device.vk.CmdBindIndexBuffer(commands, *indices_, 0, VK_INDEX_TYPE_UINT32);
  const uint32_t count = draw_count(list, material_class);
  const uint32_t at_once = as_multi_draw ? count : 1;
  for (uint32_t first = 0; first < count; first += at_once) list.draw(commands, material_class, {first, at_once});
}

}  // namespace sightline::render
