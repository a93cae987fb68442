#include "verify/eyes.hpp"

#include <algorithm>
#include <random>

namespace sightline::verify {
namespace {

struct Eye {
  uint32_t cell = 0;
  Point point{};
};

/// From 0 to below 1. The standard fixes an engine's numbers, but not those of a distribution.
double fraction(std::mt19937_64& random) { return double(random() >> 11) * 0x1p-53; }

}  // namespace

// A point is drawn from a cell's box, and kept if it belongs to that cell. So boxes that overlap count nothing twice.
std::vector<Point> random_eyes(Inspector& inspector, uint32_t count, uint64_t seed) {
  std::vector<Bounds> boxes;
  std::vector<double> volume_through;
  double volume = 0;
  for (uint32_t cell = 0; cell < inspector.contents().cells; ++cell) {
    const auto [min, max] = boxes.emplace_back(inspector.read_cell_bounds(cell).value());
    volume += (max[0] - min[0]) * (max[1] - min[1]) * (max[2] - min[2]);
    volume_through.push_back(volume);
  }

  std::mt19937_64 random(seed);
  std::vector<Eye> eyes;
  for (uint64_t tries = 0; eyes.size() < count;) {
    std::vector<Eye> batch(count - eyes.size());
    for (Eye& eye : batch) {
      eye.cell = std::ranges::lower_bound(volume_through, fraction(random) * volume) - volume_through.begin();
      const auto [min, max] = boxes[eye.cell];
      for (size_t axis = 0; axis < 3; ++axis) eye.point[axis] = std::lerp(min[axis], max[axis], fraction(random));
    }
    std::ranges::stable_sort(batch, {}, &Eye::cell);
    std::ranges::copy_if(batch, std::back_inserter(eyes),
                         [&](const Eye& eye) { return inspector.find_cell(eye.point).value() == eye.cell; });
    constexpr uint64_t max_tries_an_eye = 100'000;
    tries += batch.size();
    if (tries > max_tries_an_eye * (eyes.size() + 1)) {
      throw Error(ErrorCode::invalid_input, "the pack's cells hold no eyes; bake it again");
    }
  }

  std::ranges::stable_sort(eyes, {}, &Eye::cell);
  std::vector<Point> points(eyes.size());
  std::ranges::transform(eyes, points.begin(), &Eye::point);
  return points;
}

}  // namespace sightline::verify
