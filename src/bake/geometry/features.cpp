#include "bake/geometry/features.hpp"

#include <algorithm>

#include "bake/geometry/disjoint_sets.hpp"
#include "bake/geometry/welding.hpp"

namespace sightline::bake::lod {
namespace {

constexpr float same_tone = 0.04F;
/// The cosine of the angle within which faces are one facet.
constexpr float same_facing = 0.97F;

struct Areas {
  std::vector<uint32_t> of_face;
  std::vector<float> widths;
};

/// Grows areas from seed faces, over the edges for which `joins(seed, face, corner, neighbour)` holds.
template <class Joins>
Areas flood(std::span<const Shape> shapes, const Neighbours& neighbours, const Joins& joins) {
  Areas areas{std::vector<uint32_t>(shapes.size(), no_index), {}};
  std::vector<uint32_t> members;
  for (uint32_t seed = 0; seed < shapes.size(); ++seed) {
    if (areas.of_face[seed] != no_index) continue;
    const auto id = uint32_t(areas.widths.size());
    areas.of_face[seed] = id;
    members.assign(1, seed);
    for (size_t next = 0; next < members.size(); ++next) {
      for (int corner = 0; corner < 3; ++corner) {
        const uint32_t other = neighbours[members[next]][corner];
        if (other == no_index || areas.of_face[other] != no_index || !joins(seed, members[next], corner, other))
          continue;
        areas.of_face[other] = id;
        members.push_back(other);
      }
    }
    float area = 0;
    float perimeter = std::numeric_limits<float>::min();
    for (const uint32_t face : members) {
      area += shapes[face].area;
      for (int corner = 0; corner < 3; ++corner) {
        const uint32_t other = neighbours[face][corner];
        if (other != no_index && areas.of_face[other] == id) continue;
        perimeter += distance(shapes[face].corners[corner], shapes[face].corners[(corner + 1) % 3]);
      }
    }
    areas.widths.push_back(std::min(2 * area / perimeter, std::sqrt(area) / 2));
  }
  return areas;
}

bool share_uvs(const Surface& surface, const Face& face, int corner, const Face& other) {
  return std::ranges::all_of(std::array{corner, (corner + 1) % 3}, [&](int end) {
    return surface.uvs[face.vertices[end]] == surface.uvs[other.vertices[other.corner_at(face.points[end])]];
  });
}

/// Two slabs that were flattened, each to another height, would show a gap between them.
void hold_corners(Surface& surface, int plane, const Box& contact) {
  const vec3 size = max(contact.size(), largest(contact.size()) / 1000);
  for (int corner = 0; corner < 4; ++corner) {
    vec3 target = contact.min;
    for (int step = 1; step <= 2; ++step) {
      const int axis = (plane / 2 + step) % 3;
      if ((corner & step) != 0) target[axis] = contact.max[axis];
    }
    SurfacePoint& nearest = *std::ranges::min_element(surface.points, {}, [&](const SurfacePoint& point) {
      return std::pair((point.planes & (1 << plane)) == 0, length_squared((point.position - target) / size));
    });
    nearest.strictness = std::max(nearest.strictness, outline_strictness);
  }
}

}  // namespace

Surface make_surface(std::span<const vec3> positions, std::span<const uint32_t> indices) {
  Surface surface;
  surface.bounds = bounds_of(positions);
  surface.points.reserve(positions.size());
  for (const vec3& position : positions) surface.points.push_back({position});
  const std::vector<uint32_t> welded = weld(positions);
  surface.faces.reserve(indices.size() / 3);
  for (uint32_t id = 0; id < indices.size() / 3; ++id) {
    const uvec3 vertices(indices[id * 3], indices[id * 3 + 1], indices[id * 3 + 2]);
    surface.faces.push_back({{welded[vertices.x], welded[vertices.y], welded[vertices.z]}, vertices, id});
  }
  return surface;
}

Neighbours find_neighbours(const Surface& surface) {
  // The corners at each point, as linked lists.
  std::vector<uint32_t> first(surface.points.size(), no_index);
  std::vector<uint32_t> next(surface.faces.size() * 3);
  for (uint32_t corner = 0; corner < next.size(); ++corner) {
    next[corner] = std::exchange(first[surface.faces[corner / 3].points[int(corner % 3)]], corner);
  }
  Neighbours neighbours(surface.faces.size(), uvec3(no_index));
  for (uint32_t id = 0; id < surface.faces.size(); ++id) {
    const uvec3 points = surface.faces[id].points;
    for (int corner = 0; corner < 3; ++corner) {
      for (uint32_t other = first[points[(corner + 1) % 3]]; other != no_index && neighbours[id][corner] == no_index;
           other = next[other]) {
        if (surface.faces[other / 3].points[int((other + 1) % 3)] != points[corner]) continue;
        neighbours[id][corner] = other / 3;
        neighbours[other / 3][int(other % 3)] = id;
      }
    }
  }
  return neighbours;
}

void find_regions(Surface& surface, const Neighbours& neighbours, std::span<const vec3> vertex_tones,
                  std::span<Look> looks) {
  std::vector<Shape> shapes;
  shapes.reserve(surface.faces.size());
  for (uint32_t id = 0; id < surface.faces.size(); ++id) shapes.push_back(surface.shape(id));
  const auto alike = [](const vec3& a, const vec3& b) { return largest(abs(a - b)) <= same_tone; };

  const Areas facets = flood(shapes, neighbours, [&](uint32_t seed, uint32_t, int, uint32_t other) {
    return dot(shapes[seed].normal, shapes[other].normal) >= same_facing;
  });
  const Areas regions = flood(shapes, neighbours, [&](uint32_t seed, uint32_t face, int corner, uint32_t other) {
    if (looks[seed].kind != looks[other].kind) return false;
    return alike(looks[seed].tone, looks[other].tone) ||
           (!vertex_tones.empty() && alike(vertex_tones[seed], vertex_tones[other]) &&
            share_uvs(surface, surface.faces[face], corner, surface.faces[other]));
  });

  std::vector<vec2> detail_and_area(regions.widths.size(), vec2(0, std::numeric_limits<float>::min()));
  for (uint32_t id = 0; id < shapes.size(); ++id) {
    detail_and_area[regions.of_face[id]] += vec2(looks[id].detail, 1) * shapes[id].area;
  }
  for (uint32_t id = 0; id < shapes.size(); ++id) {
    const uint32_t region = regions.of_face[id];
    looks[id].region = region;
    looks[id].region_width = regions.widths[region];
    looks[id].detail = std::min(detail_and_area[region].x / detail_and_area[region].y, 1.F);
    surface.faces[id].facet_width = facets.widths[facets.of_face[id]];
  }
}

void hold_outline(Surface& surface, const glm::bvec3& meets) {
  const vec3 size = surface.bounds.size();
  for (int plane = 0; plane < 6; ++plane) {
    const int axis = plane / 2;
    // Walls and floors meet at their edges; their broad sides are free.
    if (!meets[axis] || size[axis] < 0.3F * largest(size)) continue;
    const float side = plane % 2 == 0 ? surface.bounds.min[axis] : surface.bounds.max[axis];
    const auto on_side = [&](const SurfacePoint& p) { return std::abs(p.position[axis] - side) <= 1e-4F * size[axis]; };
    Box contact;
    for (const SurfacePoint& point : surface.points) {
      if (on_side(point)) contact.add(point.position);
    }
    // A side that is only touched, as by a ball or a branch, meets nothing.
    vec3 across = size;
    across[axis] = 0;
    if (largest(contact.size()) < 0.7F * largest(across)) continue;
    for (SurfacePoint& point : surface.points) {
      if (!on_side(point)) continue;
      point.planes |= uint8_t(1 << plane);
      point.on_outline = true;
    }
    hold_corners(surface, plane, contact);
  }
}

void hold_borders(Surface& surface, const Neighbours& neighbours, bool self_contained) {
  DisjointSets loops(surface.points.size());
  std::vector<std::pair<uint32_t, bool>> on_border;
  for (uint32_t id = 0; id < surface.faces.size(); ++id) {
    const Face& face = surface.faces[id];
    for (int corner = 0; corner < 3; ++corner) {
      if (neighbours[id][corner] != no_index) continue;
      loops.join(face.points[corner], face.points[(corner + 1) % 3]);
      on_border.emplace_back(face.points[corner], surface.looks[face.look].two_sided);
    }
  }
  struct Loop {
    Box bounds;
    uint8_t planes = 0;
  };
  std::vector<Loop> by_root(on_border.empty() ? 0 : surface.points.size());
  for (const auto& [id, two_sided] : on_border) {
    Loop& loop = by_root[loops.find(id)];
    loop.bounds.add(surface.points[id].position);
    loop.planes |= surface.points[id].planes;
  }
  for (const auto& [id, two_sided] : on_border) {
    const Loop& loop = by_root[loops.find(id)];
    SurfacePoint& point = surface.points[id];
    // In a model that is complete in itself, only a sheet that runs from side to side goes on in the next.
    const bool spans = (loop.planes & (loop.planes >> 1) & 0b010101) != 0;
    const bool seam = self_contained ? point.on_outline && (spans || point.planes == 0)
                                     : largest(loop.bounds.size()) >= largest(surface.bounds.size()) / 4;
    point.strictness = std::max(point.strictness, seam ? seam_strictness : (two_sided ? card_strictness : 1));
  }
}

}  // namespace sightline::bake::lod
