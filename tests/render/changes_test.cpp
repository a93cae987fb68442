// Changes to a running world show in the next frame, in the same draws.

#include <random>

#include "studio.hpp"

namespace sightline::test {
namespace {

using Changes = OnEveryPath;
DRAW_ON_EVERY_PATH(Changes);

host::Picture next_frame(Studio& studio, const View& view) {
  studio.offscreen.submit({&view, 1});
  studio.stats = studio.offscreen.finish();
  return studio.offscreen.picture();
}

TEST_P(Changes, AWallThatIsBlownUpLeavesNoHole) {
  Studio studio(bake(two_rooms().glb(), Bake::with_visibility), {GetParam(), Shading::ids});
  const View view = view_of(west_eye, {4, 0.4, -1.6});
  const host::Picture before = studio.draw(view);
  const uint32_t candidates = studio.stats.candidates;

  const std::array wall{studio.model("wall")};
  studio.world.show_models(wall, false).value();
  const host::Picture opened = next_frame(studio, view);
  EXPECT_GT(count_pixels_of(opened, studio.piece("east crate")), 0);
  EXPECT_EQ(count_differences(opened, studio.draw_unculled(view)), 0);

  studio.world.show_models(wall, true).value();
  EXPECT_EQ(count_differences(next_frame(studio, view), before), 0);
  EXPECT_EQ(studio.stats.candidates, candidates);
}

TEST_P(Changes, AddedModelsAreCulledByTheCellToCellData) {
  Studio studio(bake(two_rooms().glb(), Bake::with_visibility), {GetParam(), Shading::ids});
  const View view = view_of(west_eye, east_eye);
  const host::Picture before = studio.draw(view);
  const uint32_t pieces = studio.stats.pieces;

  const auto small_at = [](double x) {
    return std::array{Transform{{0.3, 0, 0}, {0, 0.3, 0}, {0, 0, 0.3}, {x, 1.6, 0.5}}};
  };
  const std::vector<Model> added = studio.world.add_models(studio.model("west crate"), small_at(4.5)).value();
  next_frame(studio, view);
  EXPECT_EQ(studio.stats.pieces, pieces);

  studio.world.move_models(added, small_at(-1)).value();
  EXPECT_GT(count_differences(next_frame(studio, view), before), 100);
  EXPECT_EQ(studio.stats.pieces, pieces + 1);
  EXPECT_EQ(studio.stats.draw_calls, 1);
}

TEST_P(Changes, AMaterialTakesNewFactors) {
  Studio studio(two_rooms(), {GetParam()});
  const View view = view_of(west_eye, {-4, 0.4, -1.6});
  EXPECT_GT(color_at(studio.draw(view))[0], 150);

  const uint32_t red = studio.world.piece_info(studio.pack, studio.piece("west crate")).value().material;
  MaterialFactors factors = studio.world.material_factors(studio.pack, red).value();
  factors.base_color = {0, 0, 1, 1};
  studio.world.set_material_factors(studio.pack, red, factors).value();
  const auto color = color_at(next_frame(studio, view));
  EXPECT_LT(color[0], 60);
  EXPECT_GT(color[2], 150);
}

TEST_P(Changes, AnyHistoryGivesThePictureOfAWorldThatWasBuiltThatWay) {
  Boxes library;
  library.add_node(
      {.name = "ball", .mesh = library.add_mesh(samples::sphere(0.5, 8), library.add_material({.unlit = true}))});
  const std::vector<std::byte> pack = bake(library.glb(), Bake::quick);
  const View view = view_of({0, 0, 25}, {0, 0, 0});
  const auto source_in = [&](Studio& studio) {
    studio.world.close(studio.pack).value();
    studio.pack = studio.open(pack, {}, false);
    return studio.model("ball");
  };
  struct Ball {
    Model model;
    Transform place;
    bool shown = true;
  };

  Studio changed(pack, {GetParam()});
  const Model source = source_in(changed);
  std::mt19937 random(5);
  const auto somewhere = [&] {
    const auto coordinate = [&] { return std::uniform_real_distribution(-12.0, 12.0)(random); };
    return Transform{.x_axis = {random() % 2 == 0 ? 1.F : -2.F, 0, 0},
                     .origin = {coordinate(), coordinate(), coordinate()}};
  };
  std::vector<Ball> balls;
  for (int step = 0; step < 1500; ++step) {
    const unsigned action = balls.empty() || step < 200 ? 0 : random() % 4;
    if (action == 0) {
      const Transform place = somewhere();
      balls.push_back({changed.world.add_models(source, {&place, 1}).value().front(), place});
    } else {
      std::swap(balls[random() % balls.size()], balls.back());
      Ball& ball = balls.back();
      if (action == 1) changed.world.move_models({&ball.model, 1}, {&(ball.place = somewhere()), 1}).value();
      if (action == 2) changed.world.show_models({&ball.model, 1}, ball.shown = !ball.shown).value();
      if (action == 3) changed.world.remove_models({&ball.model, 1}).value();
      if (action == 3) balls.pop_back();
    }
    if (step % 50 == 0) changed.offscreen.submit({&view, 1});
  }

  Studio fresh(pack, {GetParam()});
  std::vector<Transform> places;
  for (const Ball& ball : balls) {
    if (ball.shown) places.push_back(ball.place);
  }
  fresh.world.add_models(source_in(fresh), places).value();
  EXPECT_EQ(count_differences(next_frame(changed, view), fresh.draw(view)), 0);
  EXPECT_EQ(changed.stats.triangles, fresh.stats.triangles);
  EXPECT_GT(changed.stats.pieces, 50);
}

}  // namespace
}  // namespace sightline::test
