#include "sim/pictures/interpolator.h"

#include <gmock/gmock.h>

#include "model/golden/renderer.h"
#include "model/pipeline/simulation.h"
#include "sim/check/passed_samples.h"
#include "sim/check/triangle_index.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

const FrameFormat kFormat = format_of(64, 64);

// The first piece of a triangle, and its edge values at a point that is given in pixels.
struct Example {
  Example(const TrianglePositions& input, Space space, Interpolation mode = {})
      : polygon(clipped(input, space)),
        triangle(polygon.piece(0), {}, kFormat),
        interpolator(input, polygon, 0, triangle.swapped(), mode) {}

  static Polygon clipped(const TrianglePositions& input, Space space) {
    Polygon result;
    Clipper(kFormat, {}, space).clip(input, result);
    return result;
  }
  EdgeValues edges(double x, double y) const {
    return triangle.edges({kFormat.snap(x), kFormat.snap(y)});
  }
  Weights weights(double x, double y) const { return interpolator.weights(edges(x, y)); }

  Polygon polygon;
  golden::Triangle triangle;
  Interpolator interpolator;
};

auto near(const Weights& weights) { return Pointwise(DoubleNear(1e-12), weights); }

TEST(Interpolator, GivesTheWorkedExamples) {
  const Example small(flat(0, 0, 4, 0, 0, 4), Space::kWindow);
  EXPECT_THAT(small.interpolator.barycentrics(small.edges(1, 1)), near({0.5, 0.25, 0.25}));
  const std::vector<Color> colors{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
  EXPECT_THAT(interpolate(colors, {0, 1, 2}, small.weights(1, 1)),
              testing::ElementsAre(0.5, 0.25, 0.25, 1));
  EXPECT_THAT(small.weights(3, 3), near({-0.5, 0.75, 0.75}));
  EXPECT_THAT(Example(flat(0, 0, 4, 0, 0, 3), Space::kWindow).weights(1, 1),
              near({5.0 / 12, 1.0 / 4, 1.0 / 3}));
  EXPECT_THAT(Example(flat(0, 0, 8, 0, 0, 8), Space::kWindow).weights(2, 4),
              near({0.25, 0.25, 0.5}));
}

TEST(Interpolator, KeepsTheInputOrderOfASwappedTriangle) {
  const Example example(flat(0, 0, 0, 8, 8, 0), Space::kWindow);
  ASSERT_TRUE(example.triangle.swapped());
  EXPECT_THAT(example.weights(2, 4), near({0.25, 0.5, 0.25}));
  EXPECT_THAT(example.interpolator.barycentrics(example.edges(2, 4)), near({0.25, 0.5, 0.25}));
}

TEST(Interpolator, CorrectsForPerspectiveUnlessAffine) {
  const TrianglePositions input{{{-1, 0, 0.5, 1}, {4, 0, 2, 4}, {0, 1, 0.5, 1}}};
  EXPECT_THAT(Example(input, Space::kClip).weights(32, 32), near({0.8, 0.2, 0}));
  EXPECT_THAT(Example(input, Space::kClip, Interpolation::kAffine).weights(32, 32),
              near({0.5, 0.5, 0}));
}

TEST(Interpolator, IsNotChangedByACut) {
  const TrianglePositions whole{{{-1, -1, 1, 1}, {2, -2, 1, 2}, {0, 4, 1, 4}}};
  TrianglePositions cut = whole;
  cut[2].z = -1;
  for (const Interpolation mode : {Interpolation::kPerspective, Interpolation::kAffine}) {
    const Example pieces(cut, Space::kClip, mode);
    ASSERT_EQ(pieces.polygon.piece_count(), 2);
    EXPECT_THAT(pieces.weights(45, 55),  // Snapping the new corners moves them a little.
                Pointwise(DoubleNear(1e-4), Example(whole, Space::kClip, mode).weights(45, 55)));
  }
}

// Weighs each piece's snapped corners by the edge unit's values at every sample that passes.
class Reconstruction final : public Observer {
 public:
  Reconstruction(const Frame& frame, const FrameFormat& format) : index_(frame), format_(format) {}

  void on_depth_results(std::span<const DepthResult> results) override {
    for (const DepthResult& result : results) {
      const TriangleTag& tag = result.triangle->tag;
      const TriangleIndex::Entry& entry = index_.draws()[tag.draw->index];
      const TrianglePositions input = entry.draw->geometry->corners(entry.indices(tag.id));
      tag.draw->clipper.clip(input, polygon_);
      const Interpolator interpolator(input, polygon_, tag.piece, result.triangle->swapped, {});
      for_each_passed(result, format_.samples, [&](Pixel x, Pixel y, int sample, DepthCode) {
        const golden::Point at = golden::sample_point(format_, x, y, sample);
        const Subpixel size = format_.pixel_size();
        compare(polygon_.piece(tag.piece), at,
                interpolator.barycentrics(result.triangle->step(
                    result.origin, at.x - result.x * size, at.y - result.y * size)));
      });
    }
  }

  double worst = 0;  // In pixels.
  Count samples = 0;

 private:
  void compare(const WindowTriangle& corners, golden::Point at, const Weights& weights) {
    double x = 0;
    double y = 0;
    for (int i = 0; i < 3; ++i) {
      x += weights[i] * format_.snap(corners[i].x);
      y += weights[i] * format_.snap(corners[i].y);
    }
    worst = std::max({worst, std::abs(weights[0] + weights[1] + weights[2] - 1),
                      -std::ranges::min(weights),
                      std::abs(x - static_cast<double>(at.x)) / format_.pixel_size(),
                      std::abs(y - static_cast<double>(at.y)) / format_.pixel_size()});
    ++samples;
  }

  TriangleIndex index_;
  FrameFormat format_;
  Polygon polygon_;
};

TEST(Interpolator, BarycentricsSumToOneAndReconstructThePosition) {
  for (int seed = 0; seed < 8; ++seed) {
    isolated([seed] {
      Random random(seed);
      const FrameFormat format = format_of(61, 47, 1 << seed % 5);
      Simulation simulation(format, random_machine(random, format));
      Count samples = 0;
      for (int i = 0; i < 6; ++i) {
        const Frame frame = random_frame(random, format);
        Reconstruction observer(frame, format);
        simulation.run(frame, std::array<Observer*, 1>{&observer});
        EXPECT_LT(observer.worst, 1e-9) << "seed " << seed;
        samples += observer.samples;
      }
      EXPECT_GT(samples, 1000) << "seed " << seed;
    });
  }
}

}  // namespace
}  // namespace rastersim::test
