#include "render/scene/gpu_scene.hpp"

namespace sightline::render {

GpuScene::GpuScene(const Layouts& layouts, world::State& world, gpu::Uploads& uploads)
    : geometry(layouts.device, world, uploads),
      textures(layouts, world, uploads),
      candidates(layouts.device, gpu::storage),
      world_(world),
      uploads_(uploads),
      frame_(layouts.device, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, sizeof(shared::Frame)),
      instances_(layouts.device),
      districts_(layouts.device),
      meshes_(layouts.device),
      levels_(layouts.device),
      clusters_(layouts.device),
      groups_(layouts.device),
      materials_(layouts.device),
      texture_uses_(layouts.device),
      pages_(layouts.device),
      voxel_words_(layouts.device, gpu::storage),
      set_(layouts.scene) {}

void GpuScene::update(gpu::Recorder& recorder) {
  geometry.update(recorder);
  textures.update(recorder);

  world::Scene& scene = world_.scene;
  instances_.update(scene.instances.instances, uploads_);
  districts_.update(scene.instances.districts, uploads_);
  meshes_.update(scene.meshes.meshes, uploads_);
  levels_.update(scene.meshes.levels, uploads_);
  clusters_.update(scene.meshes.clusters, uploads_);
  groups_.update(scene.meshes.groups, uploads_);
  materials_.update(scene.materials.materials, uploads_);
  texture_uses_.update(scene.materials.uses, uploads_);
  pages_.update(geometry.pages, uploads_);
}

void GpuScene::write_frame(const Viewpoint& viewpoint, const RenderSettings& settings, bool uses_sets,
                           const ivec3& merged_block) {
  const world::Place camera(viewpoint.camera);
  const Lighting& lighting = settings.lighting;
  shared::Frame frame{.camera_block = camera.block,
                      .exposure = lighting.exposure,
                      .camera_offset = camera.offset,
                      .overlay_power = settings.occluder_overlay_power,
                      .to_sun = -normalize(from_api(lighting.sun_direction)),
                      .sun_color = from_api(lighting.sun_color),
                      .sky_color = from_api(lighting.sky_color),
                      .width = viewpoint.extent.width,
                      .ground_color = from_api(lighting.ground_color),
                      .height = viewpoint.extent.height,
                      .merged_block = {merged_block, 0}};
  if (uses_sets && !world_.scene.instances.unbaked_districts().empty()) {
    const std::optional<world::HiddenSpace> space = world_.hidden_space();
    if (space && space->seen.size() <= shared::max_views) write_hidden_space(*space, viewpoint.camera, frame);
  }
  uploads_.write_items<shared::Frame>(frame_, 0, {&frame, 1});
  set_.follow(buffers());
}

void GpuScene::write_hidden_space(const world::HiddenSpace& space, const dvec3& camera, shared::Frame& frame) {
  const pack::VoxelSet& covered = space.targets->covered;
  const dvec3 camera_voxel = (camera - space.origin) / double(space.targets->voxel_size_m);
  frame.voxels_per_m = 1 / space.targets->voxel_size_m;
  frame.camera_voxel = {floor(camera_voxel), 0};
  frame.camera_in_voxel = {fract(camera_voxel), 0};
  frame.covered = {covered.min, 0, covered.size};
  auto words = uint32_t(covered.bits.size());
  for (const pack::VoxelSet& seen : space.seen) {
    frame.seen[frame.seen_count++] = {seen.min, words, seen.size};
    words += seen.bits.size();
  }

  const bool is_stale = voxel_words_.reserve(words * sizeof(uint32_t)) || covered_pack_ != space.pack;
  if (is_stale) uploads_.write_items<uint32_t>(voxel_words_, 0, covered.bits);
  if (is_stale || seen_version_ != world_.cells_version()) {
    for (uint32_t i = 0; i < frame.seen_count; ++i) {
      uploads_.write_items<uint32_t>(voxel_words_, frame.seen[i].first_word, space.seen[i].bits);
    }
  }
  covered_pack_ = space.pack;
  seen_version_ = world_.cells_version();
}

void GpuScene::write_candidates(const world::CandidateList& list) {
  if (std::exchange(candidates_version_, list.version) == list.version) return;
  candidates.reserve(std::span(list.rows).size_bytes());
  uploads_.write_items<shared::Candidate>(candidates, 0, list.rows);
}

void GpuScene::declare_reads(gpu::Recorder& recorder) {
  for (gpu::Buffer* buffer : buffers()) recorder.use(*buffer, gpu::compute_read | gpu::draw_read);
  recorder.use(candidates, gpu::compute_read);
}

// In the order of scene.glsl.
std::array<gpu::Buffer*, 14> GpuScene::buffers() {
  return {&frame_,           &instances_.buffer,  &districts_.buffer,   &meshes_.buffer,       &levels_.buffer,
          &clusters_.buffer, &groups_.buffer,     &materials_.buffer,   &texture_uses_.buffer, &voxel_words_,
          &pages_.buffer,    &geometry.positions, &geometry.attributes, &geometry.indices};
}

}  // namespace sightline::render
