// Clusters are found by position and by normal together. Growing them over shared edges, as meshlet builders do,
// wraps them round every corner of a hard-edged part, and their cones then cull nothing.
#include "bake/geometry/clusters.hpp"

#include <algorithm>
#include <array>

#include "bake/geometry/vectors.hpp"
#include "bake/geometry/welding.hpp"

namespace sightline::bake::lod {
namespace {

/// Up to this many triangles are sorted by facing; more are first split by position alone.
constexpr size_t block_triangles = 768;
constexpr size_t most_triangles = 64;
/// What one more cluster costs to cull and to submit, in triangles drawn.
constexpr float cluster_cost = 1.5F;
/// The length of a block, as against the distance of 2 between opposite normals.
constexpr float block_length = 0.4F;

struct Feature {
  vec3 center{0};
  vec3 normal{0};
  uint32_t triangle = 0;

  float operator[](int axis) const { return axis < 3 ? center[axis] : normal[axis - 3]; }
  float distance_squared(const Feature& other) const {
    return length_squared(center - other.center) + length_squared(normal - other.normal);
  }
};

Feature mean_of(std::span<const Feature> features) {
  Feature sum;
  for (const Feature& feature : features) {
    sum.center += feature.center;
    sum.normal += feature.normal;
  }
  return {sum.center / float(features.size()), sum.normal / float(features.size())};
}

/// The mean cost of the triangles as one cluster, over all the directions that it can be seen from.
float cost_of(std::span<const Feature> features) {
  const vec3 axis = direction_or(mean_of(features).normal, vec3(0));
  float cosine = 1;
  for (const Feature& feature : features) cosine = std::min(cosine, dot(feature.normal, axis));
  const float drawn_share = cosine > 0 ? (1 + std::sqrt(1 - cosine * cosine)) / 2 : 1;
  return cluster_cost + drawn_share * float(features.size());
}

size_t split_at_median(std::span<Feature> features, int axis) {
  std::ranges::sort(features, {}, [&](const Feature& f) { return std::pair(f[axis], f.triangle); });
  return features.size() / 2;
}

/// Two-means, started from the axis of most variance. Returns the size of the first part.
size_t split_in_two(std::span<Feature> features) {
  const Feature mean = mean_of(features);
  std::array<float, 6> variance{};
  for (const Feature& f : features) {
    for (int axis = 0; axis < 6; ++axis) variance[axis] += (f[axis] - mean[axis]) * (f[axis] - mean[axis]);
  }
  const int axis = int(std::ranges::max_element(variance) - variance.begin());
  const auto move_to_front = [&](auto belongs) {
    return features.size() - std::ranges::partition(features, belongs).size();
  };
  size_t count = move_to_front([&](const Feature& f) { return f[axis] < mean[axis]; });
  const auto usable = [&] { return count > 0 && count < features.size(); };
  for (int round = 0; round < 3 && usable(); ++round) {
    const Feature first = mean_of(features.first(count));
    const Feature second = mean_of(features.subspan(count));
    count = move_to_front([&](const Feature& f) { return f.distance_squared(first) < f.distance_squared(second); });
  }
  return usable() ? count : split_at_median(features, axis);
}

/// Appends the cheapest clusters that splitting finds, and returns their cost. A split that gains nothing itself,
/// such as that of a box in two, may lead to some that do.
float split_by_facing(std::span<Feature> features, std::vector<std::span<Feature>>& clusters) {
  const float whole = features.size() <= most_triangles ? cost_of(features) : std::numeric_limits<float>::infinity();
  const float best_possible = 2 * cluster_cost + float(features.size()) / 2;
  if (whole > best_possible) {
    const size_t before = clusters.size();
    const size_t count = split_in_two(features);
    const float first = split_by_facing(features.first(count), clusters);
    const float both = first + split_by_facing(features.subspan(count), clusters);
    if (both < whole) return both;
    clusters.resize(before);
  }
  clusters.push_back(features);
  return whole;
}

class ClusterMaker {
 public:
  ClusterMaker(std::span<const PackedVertex> corners, Hierarchy& hierarchy)
      : corners_(corners), hierarchy_(hierarchy), vertex_of_corner_(corners.size()) {
    const size_t count = meshopt_generateVertexRemap(vertex_of_corner_.data(), nullptr, corners.size(), corners.data(),
                                                     corners.size(), sizeof(PackedVertex));
    vertices_.resize(count);
    for (size_t corner = 0; corner < corners.size(); ++corner) vertices_[vertex_of_corner_[corner]] = corners[corner];
    scratch_.assign(count, no_index);
  }

  std::vector<uint32_t> run() {
    std::vector<Feature> features(corners_.size() / 3);
    for (uint32_t id = 0; id < features.size(); ++id) {
      const vec3 a = corners_[id * 3].position;
      const vec3 b = corners_[id * 3 + 1].position;
      const vec3 c = corners_[id * 3 + 2].position;
      features[id] = {(a + b + c) / 3.F, direction_or(cross(b - a, c - a), vec3(0)), id};
    }
    split_into_blocks(features);
    return std::move(order_);
  }

 private:
  void split_into_blocks(std::span<Feature> features) {
    Box spread;
    for (const Feature& feature : features) spread.add(feature.center);
    if (features.size() > block_triangles) {
      const size_t count = split_at_median(features, largest_axis(spread.size()));
      split_into_blocks(features.first(count));
      split_into_blocks(features.subspan(count));
      return;
    }
    const float size = std::max(largest(spread.size()), std::numeric_limits<float>::min());
    for (Feature& feature : features) feature.center = (feature.center - spread.min) / size * block_length;
    std::vector<std::span<Feature>> clusters;
    split_by_facing(features, clusters);
    for (const std::span<Feature> cluster : clusters) append(cluster);
  }

  void append(std::span<Feature> features) {
    // Blended surfaces are drawn in this order, and meshes mostly come in one that suits the vertex cache.
    std::ranges::sort(features, {}, &Feature::triangle);
    std::vector<uint32_t> indices;
    indices.reserve(features.size() * 3);
    for (const Feature& feature : features) {
      for (uint32_t corner = 0; corner < 3; ++corner)
        indices.push_back(vertex_of_corner_[feature.triangle * 3 + corner]);
    }
    const std::vector<uint32_t> used = compact(indices, scratch_);
    if (used.size() > shared::max_cluster_vertices) {
      append(features.first(features.size() / 2));
      append(features.subspan(features.size() / 2));
      return;
    }

    Hierarchy::Cluster& cluster = hierarchy_.clusters.emplace_back();
    cluster.first_vertex = uint32_t(hierarchy_.positions.size());
    cluster.vertex_count = uint32_t(used.size());
    cluster.first_triangle = uint32_t(hierarchy_.triangles.size());
    cluster.triangle_count = uint32_t(features.size());
    for (const uint32_t vertex : used) {
      hierarchy_.positions.push_back(vertices_[vertex].position);
      hierarchy_.attributes.push_back(vertices_[vertex].attributes);
    }
    for (size_t at = 0; at < features.size(); ++at) {
      hierarchy_.triangles.emplace_back(indices[at * 3], indices[at * 3 + 1], indices[at * 3 + 2]);
      order_.push_back(features[at].triangle);
    }
    const meshopt_Bounds bounds = meshopt_computeClusterBounds(
        indices.data(), indices.size(), &hierarchy_.positions[cluster.first_vertex].x, used.size(), sizeof(vec3));
    cluster.sphere = {bounds.center[0], bounds.center[1], bounds.center[2], bounds.radius};
    cluster.cone = {bounds.cone_axis_s8[0], bounds.cone_axis_s8[1], bounds.cone_axis_s8[2], bounds.cone_cutoff_s8};
  }

  std::span<const PackedVertex> corners_;
  Hierarchy& hierarchy_;
  std::vector<uint32_t> vertex_of_corner_;
  std::vector<PackedVertex> vertices_;
  std::vector<uint32_t> scratch_;
  std::vector<uint32_t> order_;
};

}  // namespace

std::vector<uint32_t> append_clusters(std::span<const PackedVertex> corners, Hierarchy& hierarchy) {
  return ClusterMaker(corners, hierarchy).run();
}

}  // namespace sightline::bake::lod
