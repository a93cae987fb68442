#include "bake/visibility/setup.hpp"

namespace sightline::bake::visibility {
namespace {

/// Rays and hits between two looks at whether the bake is cancelled: some milliseconds' worth.
constexpr size_t work_between_checks = 50'000;
constexpr float bounds_step_m = 16;

std::vector<EyeCell> shifted(std::span<const EyeCell> blocks, const ivec3& origin) {
  std::vector<EyeCell> result(blocks.begin(), blocks.end());
  for (EyeCell& block : result) block.coordinates -= origin;
  return result;
}

}  // namespace

ivec3 choose_origin(std::span<const EyeCell> blocks) {
  // A multiple of the side of a tile, and of that of the largest target voxel.
  constexpr double step = 1024;
  WorldBox box;
  for (const EyeCell& block : blocks) box.add(dvec3(block.coordinates));
  return round(box.center() / step) * step;
}

Setup::Setup(const Scene& scene, const Level& level, std::span<const EyeCell> world_blocks, Context& bake_context)
    : context(bake_context),
      block_size_m(context.settings().eye_space.cell_size_m),
      origin_blocks(choose_origin(world_blocks)),
      blocks(shifted(world_blocks, origin_blocks)),
      surfaces(scene, level),
      tracer(surfaces, origin_world()),
      targets(level, surfaces, origin_world()),
      rough_bounds{floor(targets.bounds().min / bounds_step_m) * bounds_step_m,
                   ceil(targets.bounds().max / bounds_step_m) * bounds_step_m},
      voxels(find_target_voxels(blocks, block_size_m, tracer)) {
  if (context.cache().enabled()) regions = Regions(targets, voxels, blocks, block_size_m);
}

Probe::Probe(const Setup& setup) : setup_(setup) {
  regions_.reset(setup.regions.block().min, setup.regions.block().size);
}

const Sight& Probe::trace(const Ray& ray) {
  setup_.tracer.trace(ray, sight_);
  if (!regions_.bits.empty()) {
    const Ray reached{ray.origin, ray.direction, sight_.distance_m + tie_margin_m(sight_.distance_m)};
    walk_cubes(reached, setup_.regions.size_m(), regions_, [&](uint32_t bit) { regions_.set(bit); });
  }
  work_ += 1 + sight_.hits.size();
  if (work_ > work_between_checks) {
    work_ = 0;
    setup_.context.advance(0);
  }
  return sight_;
}

std::vector<uint32_t> Probe::targets_overlapping(const Box& box) {
  if (!regions_.bits.empty()) setup_.regions.for_each_in(box, [&](uint32_t bit) { regions_.set(bit); });
  return setup_.targets.overlapping(box);
}

std::vector<uint32_t> Probe::regions() const {
  std::vector<uint32_t> bits;
  pack::for_each_bit(regions_.bits, [&](uint32_t bit) { bits.push_back(bit); });
  return bits;
}

}  // namespace sightline::bake::visibility
