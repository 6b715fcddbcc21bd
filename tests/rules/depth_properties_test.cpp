#include <gtest/gtest.h>

#include <cmath>

#include "tests/rules/everywhere.h"

namespace rastersim::test {
namespace {

class DepthProperties : public testing::TestWithParam<DepthFormat> {};

// Vertices on the subpixel grid, up to `reach` pixels away, around a point of the frame.
Triangles triangles_around(Random& random, const FrameFormat& format, double reach, int count) {
  Triangles triangles(count);
  for (TrianglePositions& triangle : triangles) {
    const auto coordinate = [](double value) {
      return static_cast<float>(std::round(value * 256) / 256);
    };
    const double x = random.uniform(0, format.width);
    const double y = random.uniform(0, format.height);
    const double dx = random.uniform(-reach, reach);
    const double dy = random.uniform(-reach, reach);
    // One edge passes close to that point, which makes slivers as well as wide triangles.
    const double width = random.pick({2.0, 30.0, reach});
    const std::array<std::array<double, 2>, 3> offsets{
        {{dx, dy}, {-dx, -dy}, {random.uniform(-width, width), random.uniform(-width, width)}}};
    for (int i = 0; i < 3; ++i) {
      const double z = random.chance(0.2) ? random.pick({0.0, 1.0, 1e-20}) : random.uniform();
      triangle[i] = {coordinate(x + offsets[i][0]), coordinate(y + offsets[i][1]),
                     static_cast<float>(z), 1};
    }
    random.shuffle(triangle);
  }
  return triangles;
}

// Every product of two coordinates fits long double's 64 bits.
long double plane_at(const TrianglePositions& t, const FrameFormat& format, const PassedSample& s) {
  const SamplePosition offset = format.sample_position(s.sample);
  const long double x = s.x + offset.x / 256.0L;
  const long double y = s.y + offset.y / 256.0L;
  long double weighted = 0;
  long double area = 0;
  for (int i = 0; i < 3; ++i) {
    const Position& a = t[(i + 1) % 3];
    const Position& b = t[(i + 2) % 3];
    const long double weight = (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
    weighted += weight * t[i].z;
    area += weight;
  }
  return weighted / area;
}

// In codes. For D32F those are the spacing of floats at that depth, however small it is.
double error_of(DepthCode code, long double exact, DepthFormat format) {
  if (format != DepthFormat::kD32f) return std::abs(code - exact * max_depth_code(format));
  const double stored = decode_depth(code, format);
  return std::abs(stored - exact) / (decode_depth(code + 1, format) - stored);
}

TEST_P(DepthProperties, WithinOneCodeOfTheExactPlane) {
  Random random(5);
  double worst = 0;
  for (const double reach : {4.0, 60.0, 4000.0, 130'000.0}) {
    for (const int samples : {1, 16}) {
      const FrameFormat format{24, 16, samples, GetParam()};
      const Triangles triangles = triangles_around(random, format, reach, 1600 / samples);
      const Rendering rendering = cover_everywhere(triangles, format);
      EXPECT_GT(rendering.passed.size(), 10'000U);
      for (const PassedSample& sample : rendering.passed) {
        const long double exact = plane_at(triangles[sample.triangle], format, sample);
        worst = std::max(worst, error_of(sample.depth, exact, GetParam()));
        ASSERT_LE(worst, 0.65) << sample << " at reach " << reach;
      }
    }
  }
  std::cout << "worst error " << worst << " codes\n";
}

TEST_P(DepthProperties, FlatTriangleHasOneDepth) {
  Random random(6);
  // The last reach is cut at the guard band.
  for (const double reach : {4.0, 60.0, 130'000.0, 1e9}) {
    const FrameFormat format{24, 16, 4, GetParam()};
    Triangles triangles = triangles_around(random, format, reach, 300);
    for (TrianglePositions& t : triangles) {
      t[0].z = t[1].z = t[2].z = random.chance(0.2) ? 0.5F : t[0].z;
    }
    const Rendering rendering = cover_everywhere(triangles, format);
    EXPECT_GT(rendering.passed.size(), 5'000U);
    for (const PassedSample& sample : rendering.passed) {
      ASSERT_EQ(sample.depth, encode_depth(triangles[sample.triangle][0].z, GetParam())) << sample;
    }
  }
}

// z runs from 1/4 at x = 0 to 3/4 at x = 64, so its slope is 1/128 a pixel.
TEST_P(DepthProperties, BiasIsConstantTimesStepPlusSlope) {
  const FrameFormat format{64, 4, 1, GetParam()};
  const Triangles ramp{{Position{0, 0, 0.25F, 1}, {64, 0, 0.75F, 1}, {0, 64, 0.25F, 1}}};
  const double step = GetParam() == DepthFormat::kD32f ? 0x1p-24 : 1.0 / max_depth_code(GetParam());
  for (const auto& [constant, slope] : {std::pair{100.0, 0.0}, {0, -3}, {-7, 2}, {1e8, 0}}) {
    const Rendering rendering = cover_everywhere(ramp, format, Space::kWindow,
                                                 {.depth_bias = constant, .slope_bias = slope});
    EXPECT_GT(rendering.passed.size(), 200U);
    for (const PassedSample& sample : rendering.passed) {
      const double z = 0.25 + (sample.x + 0.5 + slope) / 128 + constant * step;
      ASSERT_LE(error_of(sample.depth, std::min(z, 1.0), GetParam()), 1) << sample;
    }
  }
}

std::string format_name(const testing::TestParamInfo<DepthFormat>& format) {
  return std::array{"D24", "D16", "D32f"}[static_cast<int>(format.param)];
}

INSTANTIATE_TEST_SUITE_P(, DepthProperties,
                         testing::Values(DepthFormat::kD24, DepthFormat::kD16, DepthFormat::kD32f),
                         format_name);

}  // namespace
}  // namespace rastersim::test
