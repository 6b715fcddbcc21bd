#include <cmath>

#include "model/core/clipper.h"
#include "tests/workloads/fixture.h"

namespace rastersim::test {
namespace {

using testing::Each;

// Positive if counter-clockwise on the screen.
template <class Triangle>
double window_area(const Triangle& t) {
  return ((double{t[2].x} - t[0].x) * (t[1].y - t[0].y) -
          (double{t[1].x} - t[0].x) * (t[2].y - t[0].y)) /
         2;
}

TEST(Generators, RandomTrianglesHaveTheirAreaAndAspectAndLieInTheFrame) {
  for (const int aspect : {1, 9}) {
    const Frame frame = build(
        "gen:random", {"gen.triangles=500", "gen.area=50", "gen.aspect=" + std::to_string(aspect)});
    const Geometry& geometry = *frame.passes[0].draws.at(0).geometry;
    ASSERT_EQ(geometry.triangles.size(), 500);
    for (const VertexIndices& triangle : geometry.triangles) {
      const TrianglePositions t = geometry.corners(triangle);
      EXPECT_NEAR(window_area(t), 50, 1e-3);
      const double base = std::hypot(t[1].x - t[0].x, t[1].y - t[0].y);
      EXPECT_NEAR(2 * 50 / base / base, aspect * std::sqrt(3) / 2, 1e-3);
    }
    EXPECT_THAT(corners_of(frame), Each(testing::AllOf(testing::Ge(0), testing::Le(64))));
  }
}

TEST(Generators, TheSeedFixesEveryBit) {
  const Numbers first = corners_of(build("gen:random", {"gen.triangles=1"}));
  EXPECT_THAT(Numbers(first.begin(), first.begin() + 3),
              ElementsAre(0x1.f74b84p+4F, 0x1.dd561ep+5F, 0x1.e2a63p-2F));
  EXPECT_NE(corners_of(build("gen:random", {"gen.triangles=1", "workload.seed=2"})), first);
}

TEST(Generators, RandomTrianglesFollowTheOrder) {
  const Picture nearest_first =
      picture_of("gen:random", {"gen.triangles=200", "workload.order=front_to_back"});
  EXPECT_EQ(nearest_first.passed, std::ranges::count_if(nearest_first.hits, std::identity()));
  const Picture nearest_last = picture_of(
      "gen:random", {"gen.triangles=200", "workload.order=back_to_front", "camera.reverse_z=true"});
  EXPECT_EQ(nearest_last.passed, nearest_last.covered);
  EXPECT_EQ(nearest_last.hits, nearest_first.hits);
}

TEST(Generators, AGridCoversEachPixelOnceWithFrontFaces) {
  for (const int cell : {1, 7, 8, 100}) {
    const Sets sets{"gen.cell=" + std::to_string(cell), "frame.height=30", "draw.cull=back"};
    EXPECT_THAT(picture_of("gen:grid", sets).hits, Each(1));
    EXPECT_EQ(build("gen:grid", sets).triangle_count(),
              2 * divide_up(64, cell) * divide_up(30, cell));
  }
  EXPECT_THAT(
      refusal([] { build("gen:grid", {"gen.cell=1", "frame.width=16384", "frame.height=16384"}); }),
      HasSubstr("gen:grid: the frame has more than the limit of 100 million triangles"));
}

TEST(Generators, LayersPassAsTheirOrderSays) {
  const auto passes = [](const std::string& order, int seed = 1) {
    return picture_of("gen:layers",
                      {"gen.layers=10", "frame.width=1", "frame.height=1",
                       "workload.order=" + order, "workload.seed=" + std::to_string(seed)})
        .passed;
  };
  EXPECT_EQ(passes("given"), 10);
  EXPECT_EQ(passes("back_to_front"), 10);
  EXPECT_EQ(passes("front_to_back"), 1);
  Count total = 0;
  for (int seed = 0; seed < 400; ++seed) total += passes("shuffled", seed);
  EXPECT_NEAR(static_cast<double>(total) / 400, 2.929, 0.18);  // H(10), within three sigma.
}

TEST(BuiltIn, HasOverdrawCutsAndAWideRangeOfSizes) {
  const Frame frame = Workload("").frame({});
  EXPECT_NEAR(frame.triangle_count(), 100'000, 10'000);
  int cut = 0;
  std::vector<double> areas;
  for (const Draw& draw : frame.passes.at(0).draws) {
    const Geometry& geometry = *draw.geometry;
    EXPECT_EQ(geometry.normals.size(), geometry.positions.size());
    EXPECT_EQ(geometry.uvs.size(), geometry.positions.size());
    const Clipper clipper({}, draw.state, Space::kClip);
    for (const VertexIndices& triangle : geometry.triangles) {
      const TrianglePositions t = geometry.corners(triangle);
      const Clipper::Verdict verdict = clipper.classify(t);
      ASSERT_NE(verdict, Clipper::Verdict::kNotFinite);
      cut += verdict == Clipper::Verdict::kNeedsCut ? 1 : 0;
      if (verdict != Clipper::Verdict::kWhole) continue;
      areas.push_back(window_area(
          WindowTriangle{clipper.project(t[0]), clipper.project(t[1]), clipper.project(t[2])}));
    }
  }
  EXPECT_GT(cut, 5);
  EXPECT_GT(std::ranges::count_if(areas, [](double area) { return area > 0 && area < 1; }), 1000);
  EXPECT_GT(std::ranges::max(areas), 50'000);

  const Picture picture = picture_of("builtin", {"frame.width=160", "frame.height=90"});
  EXPECT_THAT(picture.hits, Each(testing::Ge(1)));
  EXPECT_GT(picture.covered, 2 * 160 * 90);
}

}  // namespace
}  // namespace rastersim::test
