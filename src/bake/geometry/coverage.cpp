#include "bake/geometry/coverage.hpp"

#include <algorithm>

namespace sightline::bake::lod {
namespace {

constexpr int silhouette_side = 16;
/// Fewer samples than this do not tell which blinds are in front.
constexpr float least_samples = 8;
/// Shares of a silhouette: the loss that is not worth repairing, and what must be left on average and in each view.
constexpr float unseen_loss = 0.05F;
constexpr float least_mean_share = 0.7F;
constexpr float least_view_share = 0.4F;

float cross2(const vec2& a, const vec2& b) { return a.x * b.y - a.y * b.x; }

/// The nearest blind at each sample.
class IdBuffer {
 public:
  explicit IdBuffer(int side) : side_(side), samples_(size_t(side) * side) {}

  /// The corners are counter-clockwise and in samples. Returns how many samples they hold, hidden or not.
  int draw(const std::array<vec3, 3>& corners, uint32_t id) {
    const auto& [a, b, c] = corners;
    const glm::ivec2 first(max(ceil(vec2(min(a, min(b, c)))), 0.F));
    const glm::ivec2 last(min(floor(vec2(max(a, max(b, c)))), float(side_ - 1)));
    int count = 0;
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const vec2 at(x, y);
        const vec3 weights(cross2(vec2(b) - at, vec2(c) - at), cross2(vec2(c) - at, vec2(a) - at),
                           cross2(vec2(a) - at, vec2(b) - at));
        if (std::min({weights.x, weights.y, weights.z}) <= 0) continue;
        ++count;
        const float height = dot(weights, vec3(a.z, b.z, c.z)) / (weights.x + weights.y + weights.z);
        Sample& sample = samples_[size_t(y) * side_ + x];
        if (height > sample.height) sample = {height, id};
      }
    }
    return count;
  }

  std::vector<uint32_t> seen_ids() const {
    std::vector<uint32_t> ids;
    ids.reserve(samples_.size());
    for (const Sample& sample : samples_) {
      if (sample.id != no_index) ids.push_back(sample.id);
    }
    return ids;
  }

 private:
  struct Sample {
    float height = std::numeric_limits<float>::lowest();
    uint32_t id = no_index;
  };

  int side_;
  std::vector<Sample> samples_;
};

mat3 view_from_world(size_t view) {
  const vec3 back = view_direction(view);
  const vec3 right = normalize(cross(vec3(0, 1, 0), back));
  return transpose(mat3(right, cross(back, right), back));
}

std::vector<Blind> blinds_of(const Surface& surface, std::span<const uint32_t> faces) {
  std::vector<Blind> blinds;
  blinds.reserve(faces.size());
  for (const uint32_t id : faces) {
    const Face& face = surface.faces[id];
    if (!face.removed()) blinds.push_back({surface.shape(id).corners, surface.looks[face.look].two_sided});
  }
  return blinds;
}

}  // namespace

std::vector<float> seen_areas(std::span<const Blind> blinds, size_t view, int side) {
  const mat3 rotation = view_from_world(view);
  std::vector<float> areas(blinds.size());
  std::vector<std::pair<std::array<vec3, 3>, uint32_t>> facing;
  facing.reserve(blinds.size());
  Box bounds;
  float total = 0;
  for (uint32_t id = 0; id < blinds.size(); ++id) {
    std::array<vec3, 3> corners = blinds[id].corners;
    for (vec3& corner : corners) corner = rotation * corner;
    const float area = cross2(corners[1] - corners[0], corners[2] - corners[0]) / 2;
    if (area == 0 || (area < 0 && !blinds[id].two_sided)) continue;
    if (area < 0) std::swap(corners[1], corners[2]);
    total += areas[id] = std::abs(area);
    for (const vec3& corner : corners) bounds.add(corner);
    facing.emplace_back(corners, id);
  }
  if (facing.size() < 2) return areas;

  IdBuffer buffer(side);
  const vec3 scale(float(side) / vec2(bounds.size()), 1);
  float fragments = 0;
  for (auto& [corners, id] : facing) {
    for (vec3& corner : corners) corner = (corner - bounds.min) * scale - vec3(0.5F, 0.5F, 0);
    fragments += float(buffer.draw(corners, id));
  }
  if (fragments < least_samples) return areas;
  std::ranges::fill(areas, 0.F);
  for (const uint32_t id : buffer.seen_ids()) areas[id] += total / fragments;
  return areas;
}

Silhouette::Silhouette(const Surface& surface, std::span<const uint32_t> faces)
    : Silhouette(blinds_of(surface, faces)) {}

Silhouette::Silhouette(std::span<const Blind> blinds) {
  for (size_t view = 0; view < view_count; ++view) {
    for (const float area : seen_areas(blinds, view, silhouette_side)) areas_[view] += area;
    mean_area_ += areas_[view] / view_count;
  }
}

void Silhouette::restore(Surface& surface, std::span<const uint32_t> faces, float reach) const {
  const float area = Silhouette(surface, faces).mean_area_;
  if (area == 0 || area >= mean_area_ * (1 - unseen_loss)) return;
  std::vector<uint32_t> points;
  Box bounds;
  for (const uint32_t id : faces) {
    if (surface.faces[id].removed()) continue;
    for (int corner = 0; corner < 3; ++corner)
      bounds.add(surface.points[points.emplace_back(surface.faces[id].points[corner])].position);
  }
  std::ranges::sort(points);
  points.erase(std::ranges::unique(points).begin(), points.end());
  const vec3 half = bounds.size() / 2.F;
  const vec3 scale = min(vec3(std::sqrt(mean_area_ / area)), 1.F + reach / max(half, reach / 16));
  for (const uint32_t id : points) {
    vec3& position = surface.points[id].position;
    position = clamp(mix(bounds.center(), position, scale), surface.bounds.min, surface.bounds.max);
  }
}

bool Silhouette::kept_by(const Surface& surface, std::span<const uint32_t> faces) const {
  const Silhouette left(surface, faces);
  for (size_t view = 0; view < view_count; ++view) {
    // A slab may lose what little it shows from its edge.
    if (areas_[view] > mean_area_ / 2 && left.areas_[view] < areas_[view] * least_view_share) return false;
  }
  return left.mean_area_ >= mean_area_ * least_mean_share;
}

}  // namespace sightline::bake::lod
