#include <cmath>

#include "tests/workloads/fixture.h"

namespace rastersim::test {
namespace {

using CameraTest = Files;

// Its corners are 1, 3 and 9 from the eye of kView.
const std::string kRamp = "v 0 0 -1\nv 3 0 -3\nv 0 9 -9\nf 1 2 3\n";
const Sets kView{"camera.eye=0:0:0", "camera.target=0:0:-1", "camera.fov=90", "camera.near=1",
                 "camera.far=9"};

Sets view_and(const Sets& more) {
  Sets sets = kView;
  sets.insert(sets.end(), more.begin(), more.end());
  return sets;
}

TEST_F(CameraTest, NearAndFarMapToEachConventionsEnds) {
  const auto corners = [&](const Sets& more) {
    return corners_of(build(file("a.obj", kRamp), view_and(more)));
  };
  EXPECT_THAT(corners({}), ElementsAre(0, 0, 0, 1, 3, 0, 2.25, 3, 0, 9, 9, 9));
  EXPECT_THAT(corners({"camera.reverse_z=true"}),
              ElementsAre(0, 0, 1, 1, 3, 0, 0.75, 3, 0, 9, 0, 9));
  EXPECT_THAT(corners({"draw.clip_z=minus_one_to_one"}),
              ElementsAre(0, 0, -1, 1, 3, 0, 1.5, 3, 0, 9, 9, 9));
  EXPECT_EQ(corners({"draw.viewport=0:0:60:20"})[4], 1);
  EXPECT_EQ(corners({"camera.up=1:0:0"})[5], 3);
}

TEST_F(CameraTest, ReverseZMirrorsTheState) {
  const Frame frame = build("gen:grid", {"camera.reverse_z=true", "draw.depth_test=lequal",
                                         "draw.depth_bias=2", "workload.clear_depth=0.75"});
  EXPECT_EQ(frame.passes[0].clear_depth, 0.25);
  EXPECT_EQ(frame.passes[0].draws[0].state,
            (DrawState{.depth_test = DepthTest::kGequal, .depth_bias = -2, .cull = Cull::kNone}));
}

TEST_F(CameraTest, EveryDepthConventionShowsTheSameScene) {
  const Picture plain = picture_of("builtin");
  for (const char* convention : {"camera.reverse_z=true", "draw.clip_z=minus_one_to_one"}) {
    EXPECT_EQ(picture_of("builtin", {convention, "frame.depth_format=d32f"}).ids, plain.ids)
        << convention;
  }
}

TEST_F(CameraTest, AModelWithNoCameraIsFramedAtAnyScaleAndAspect) {
  for (const char* corners : {"v 0 0 0\nv 1 0 0\nv 0 1 1\n", "v 0 0 0\nv 1e-20 0 0\nv 0 1e-20 0\n",
                              "v 1e9 0 0\nv 1.1e9 0 0\nv 1e9 1e8 -5e8\n"}) {
    for (const char* shape : {"frame.width=16", "frame.width=256"}) {
      const Numbers clip =
          corners_of(build(file("a.obj", corners + std::string("f 1 2 3\n")), {shape}));
      float reach = 0;
      for (std::size_t i = 0; i < clip.size(); i += 4) {
        reach =
            std::max({reach, std::abs(clip[i] / clip[i + 3]), std::abs(clip[i + 1] / clip[i + 3])});
        EXPECT_THAT(clip[i + 2] / clip[i + 3], testing::AllOf(testing::Gt(0), testing::Lt(1)));
      }
      EXPECT_THAT(reach, testing::AllOf(testing::Gt(0.3), testing::Lt(1))) << corners << shape;
    }
  }
}

TEST_F(CameraTest, ItMayLookStraightDownButNotAlongAGivenUp) {
  const std::string floor = file("a.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
  EXPECT_GT(picture_of(floor, {"camera.eye=0.5:3:0.5"}).passed, 100);
  EXPECT_THAT(refusal([&] { build(floor, {"camera.eye=0.5:3:0.5", "camera.up=0:1:0"}); }),
              HasSubstr("set camera.up"));
  EXPECT_THAT(refusal([&] { build("builtin", {"camera.near=300"}); }),
              HasSubstr("not before its far plane"));
}

}  // namespace
}  // namespace rastersim::test
