#include "sim/settings/printing.h"
#include "tests/workloads/fixture.h"

namespace rastersim::test {
namespace {

class SceneFile : public Files {
 protected:
  std::string scene(const std::string& text) const { return file("scene.toml", text); }

  std::string square_ = file("square.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
  std::string list_ = file("one.tri", "0 0 0.5 1 0 0.5 0 1 0.5\n");
};

const std::string kCamera =
    "[camera]\neye = [0, 0, 5]\ntarget = [0, 0, 0]\nfov = 90\nnear = 1\nfar = 9\n";

std::string square_at(const std::string& name, int z, const std::string& more = "") {
  return "[[draw]]\nsource = \"square.obj\"\nname = \"" + name + "\"\ntranslate = [0, 0, " +
         std::to_string(z) + "]\n" + more;
}

const std::string kPasses = R"(version = 1
cycles_per_quad = 3
[[pass]]
depth_test = "lequal"
[[pass.draw]]
source = "square.obj"
cull = "front"
[[pass.draw]]
source = "gen:layers"
gen.layers = 2
cycles_per_quad = 5
[[pass]]
clear_depth = 0.25
[[pass.draw]]
source = "square.obj"
color = [1, 0.5, 0]
draw.scissor = [1, 2, 3, 4]
)";

TEST_F(SceneFile, SettingsApplyFromTheOutsideIn) {
  const Frame frame = build(scene(kPasses));
  ASSERT_EQ(frame.passes.size(), 2);
  EXPECT_THAT(draw_names(frame.passes[0]),
              ElementsAre("square.obj", "gen:layers/0", "gen:layers/1"));
  EXPECT_EQ(
      frame.passes[0].draws[0].state,
      (DrawState{.depth_test = DepthTest::kLequal, .cull = Cull::kFront, .cycles_per_quad = 3}));
  EXPECT_EQ(
      frame.passes[0].draws[2].state,
      (DrawState{.depth_test = DepthTest::kLequal, .cull = Cull::kNone, .cycles_per_quad = 5}));
  EXPECT_EQ(frame.passes[1].draws[0].state,
            (DrawState{.cull = Cull::kBack, .scissor = Box{1, 2, 4, 6}, .cycles_per_quad = 3}));
  EXPECT_EQ(frame.passes[0].clear_depth, 1);
  EXPECT_EQ(frame.passes[1].clear_depth, 0.25);
  EXPECT_EQ(frame.passes[1].draws[0].color, (Color{1, 0.5, 0, 1}));
  EXPECT_THAT(Workload(scene(kPasses)).files(), ElementsAre(scene(kPasses), square_));
  expect_same_however_saved("toml", kPasses);
}

TEST_F(SceneFile, AnAssignedKeyWinsAndADumpedDefaultDoesNot) {
  const Workload workload(scene(kPasses));
  const Frame assigned = workload.frame(settings_of({"draw.depth_test=less", "gen.layers=1"}));
  EXPECT_EQ(assigned.passes[0].draws.size(), 2);
  EXPECT_EQ(assigned.passes[0].draws[1].state.depth_test, DepthTest::kLess);

  const Settings dumped = resolve_settings({file("dump.toml", settings_toml({}))});
  EXPECT_EQ(workload.frame(dumped).passes[0].draws[0].state,
            workload.frame({}).passes[0].draws[0].state);
}

TEST_F(SceneFile, TransformsScaleThenRotateThenTranslate) {
  const std::string draw = "[[draw]]\nsource = \"one.tri\"\n";
  const Numbers expected{10, 20, 0.5, 1, 10, 22, 0.5, 1, 7, 20, 0.5, 1};
  EXPECT_EQ(corners_of(build(
                scene(draw + "translate = [10, 20, 0]\nrotate = [0, 0, 90]\nscale = [2, 3, 1]"))),
            expected);
  EXPECT_EQ(corners_of(build(scene(draw + "matrix = [0,2,0,0, -3,0,0,0, 0,0,1,0, 10,20,0,1]"))),
            expected);
  // A square of side 5, from 5 away, is half as wide as a view of 90 degrees.
  EXPECT_EQ(picture_of(scene(kCamera + square_at("a", 0, "scale = 2.5"))).covered, 32 * 32);
  EXPECT_EQ(picture_of(scene(kCamera + square_at("a", 0, "scale = [-2.5, 2.5, 1]"))).covered,
            32 * 32);
}

TEST_F(SceneFile, DrawsAreSortedByDistance) {
  const std::string path =
      scene(kCamera + square_at("mid", 0) + square_at("far", -2) + square_at("near", 2));
  const auto names = [&](const Sets& sets) { return draw_names(build(path, sets).passes[0]); };
  EXPECT_THAT(names({}), ElementsAre("mid", "far", "near"));
  EXPECT_THAT(names({"workload.order=front_to_back"}), ElementsAre("near", "mid", "far"));
  EXPECT_THAT(names({"workload.order=back_to_front", "camera.reverse_z=true"}),
              ElementsAre("far", "mid", "near"));
  std::set<std::vector<std::string>> orders;
  for (int seed = 0; seed < 40; ++seed) {
    orders.insert(names({"workload.order=shuffled", "workload.seed=" + std::to_string(seed)}));
  }
  EXPECT_EQ(orders.size(), 6);
}

TEST_F(SceneFile, SortingKeepsADepthPrePassFirst) {
  const std::string equal = "depth_test = \"equal\"\n";
  const std::string path =
      scene("order = \"back_to_front\"\n" + kCamera + square_at("z near", 1) +
            square_at("z far", 0) + square_at("near", 1, equal) + square_at("far", 0, equal));
  EXPECT_THAT(draw_names(build(path).passes[0]), ElementsAre("z far", "z near", "far", "near"));
}

TEST_F(SceneFile, TheCameraMovesAlongItsWaypoints) {
  const std::string text = kCamera + square_at("a", 0) +
                           "[[waypoint]]\neye = [0, 0, 2]\n[[waypoint]]\neye = [0, 0, "
                           "4]\n[[waypoint]]\neye = [0, 0, 8]\n";
  EXPECT_EQ(Workload(scene(text)).frame_count(), 3);
  const std::string path = scene("frames = 5\n" + text);
  Numbers distances;
  for (int i = 0; i < Workload(path).frame_count(); ++i) {
    distances.push_back(corners_of(build(path, {}, i))[3]);
  }
  EXPECT_THAT(distances, ElementsAre(2, 3, 4, 6, 8));
  EXPECT_EQ(corners_of(build(path, {"camera.eye=0:0:7"}, 1))[3], 7);
  EXPECT_THAT(refusal([&] { build(path, {}, 5); }), HasSubstr("has frames 0 to 4"));
}

TEST_F(SceneFile, TenThousandDrawsShareOneRead) {
  std::string text;
  for (int i = 0; i < 10'000; ++i) text += "[[draw]]\nsource = \"one.tri\"\n";
  const Workload workload(scene(text));
  EXPECT_EQ(workload.frame({}).passes[0].draws.size(), 10'000);
  EXPECT_EQ(workload.files().size(), 2);
}

TEST_F(SceneFile, BadFilesAreRefusedByLineAndCause) {
  const std::string draw = "[[draw]]\nsource = \"one.tri\"\n";
  const std::string many = "[[draw]]\nsource = \"gen:random\"\ngen.triangles = 60_000_000\n";
  std::string halls;
  for (int i = 0; i < 1000; ++i) halls += "[[draw]]\nsource = \"builtin\"\n";
  file("strip.csv",
       "VTX,IDX,P.x,P.y,P.z,P.w\n0,0,0,0,0,1\n1,1,1,0,0,1\n2,2,0,1,0,1\n3,3,1,1,0,1\n");
  file("bad.tri", "\n1 2 3\n");
  expect_refused(
      "scene.toml",
      {{"", "has no [[draw]]"},
       {"version = 2\n" + draw, "is version 2"},
       {"[draw]\nsource = \"one.tri\"\n", ":1: each draw starts with [[draw]]"},
       {"[[draw]]\nname = \"a\"\n", ":1: the draw needs a source"},
       {"[[draw]]\nsource = \"absent.obj\"\n", "absent.obj: No such file"},
       {"[[draw]]\nsource = \"bad.tri\"\n", "bad.tri:2: a triangle is 9 numbers"},
       {"[[draw]]\nsource = \"scene.toml\"\n", ":2: a scene cannot draw another scene"},
       {"[[draw]]\nsource = \"strip.csv\"\n", "strip.csv: 4 rows are not whole triangles"},
       {draw + "depth_tset = \"less\"", ":3: unknown setting 'draw.depth_tset'; did you mean"},
       {draw + "cull = \"both\"", ":3: draw.cull must be one of"},
       {draw + "translate = [1, 2]", ":3: translate must be [x, y, z]"},
       {draw + "color = [255, 0, 0]", ":3: color must be"},
       {draw + "matrix = [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "column by column"},
       {draw + "clear_depth = 0", ":3: workload.clear_depth belongs to a pass"},
       {"engines.count = 2\n" + draw, ":1: engines.count is not a scene's to set"},
       {"frames = 0\n" + draw, ":1: frames must be a whole number from 1"},
       {"[[pass]]\n", ":1: the pass has no [[pass.draw]]"},
       {"[[pass]]\n" + draw, ":2: with passes, each draw starts with [[pass.draw]]"},
       {draw + "[[waypoint]]\nfov = 9\n[[waypoint]]\nnear = 1\n",
        ":5: each waypoint must have the same keys"},
       {"camera.near = 2\ncamera.far = 1\n" + draw, "camera.near = 2 conflicts with camera.far"},
       {many + many, "limit of 100 million triangles"},
       {halls, "limit of 100 million triangles"}});
}

}  // namespace
}  // namespace rastersim::test
