#include "bake/geometry/box_tree.hpp"

#include "bake/geometry/welding.hpp"

namespace sightline::bake::lod {

std::vector<uint32_t> morton_order(std::span<const vec3> points) {
  std::vector<uint32_t> places(points.size());
  if (!points.empty()) meshopt_spatialSortRemap(places.data(), &points.front().x, points.size(), sizeof(vec3));
  std::vector<uint32_t> ids(points.size());
  for (uint32_t id = 0; id < ids.size(); ++id) ids[places[id]] = id;
  return ids;
}

BoxTree::BoxTree(std::span<const Box> boxes) : layers_(1) {
  std::vector<vec3> centers;
  centers.reserve(boxes.size());
  for (const Box& box : boxes) centers.push_back(box.center());
  ids_ = morton_order(centers);
  for (const uint32_t id : ids_) layers_[0].push_back(boxes[id]);
  while (layers_.back().size() > fan_out) {
    std::vector<Box> parents(divide_up(layers_.back().size(), fan_out));
    for (size_t node = 0; node < layers_.back().size(); ++node) parents[node / fan_out].add(layers_.back()[node]);
    layers_.push_back(std::move(parents));
  }
}

}  // namespace sightline::bake::lod
