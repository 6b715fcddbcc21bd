#include "model/core/clipper.h"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "tests/rules/everywhere.h"
#include "tests/rules/exact_triangle.h"

// The golden model and the pipeline share the clipper, so their agreement says nothing about it.
namespace rastersim::test {
namespace {

// Snapping moves a corner by at most sqrt(2) / 512 pixels.
constexpr double kSnapReach = 0.003;

using Source = std::function<Position(Random&)>;

Triangles triangles_from(const Source& vertex, Random& random, int count) {
  Triangles triangles(count);
  for (TrianglePositions& triangle : triangles) {
    triangle = {vertex(random), vertex(random), vertex(random)};
  }
  return triangles;
}

// Returns how many samples were clearly inside.
Count expect_exact(const Triangles& triangles, const FrameFormat& format, const DrawState& state) {
  const Rendering rendering = cover_everywhere(triangles, format, Space::kClip, state);
  auto next = rendering.passed.begin();
  Count inside = 0;
  for (TriangleId id = 0; id < triangles.size(); ++id) {
    const ExactTriangle exact(triangles[id], state, format);
    for (Pixel x = 0; x < format.width; ++x) {
      for (Pixel y = 0; y < format.height; ++y) {
        const double margin = exact.margin(x + 0.5, y + 0.5);
        const double depth = std::clamp(exact.depth(x + 0.5, y + 0.5), 0.0, 1.0);
        int count = 0;
        bool depth_fits = true;
        for (; next != rendering.passed.end() && *next < PassedSample{id, x, y, 1, 0}; ++next) {
          const double error = std::abs(decode_depth(next->depth, format.depth_format) - depth);
          depth_fits &= error <= exact.depth_slope() * kSnapReach + 0x1p-24;
          ++count;
        }
        inside += margin > kSnapReach ? 1 : 0;
        if (std::abs(margin) <= kSnapReach || (depth_fits && count == (margin > 0))) continue;
        ADD_FAILURE() << "triangle " << id << " covers (" << x << "," << y << ") " << count
                      << " times, " << margin << " pixels inside; depth fits: " << depth_fits;
        for (const Position& p : triangles[id]) {
          std::cout << p.x << " " << p.y << " " << p.z << " " << p.w << "\n";
        }
        return inside;
      }
    }
  }
  return inside;
}

void expect_exact_in_every_mode(const Source& vertex) {
  Random random(7);
  for (int mode = 0; mode < 8; ++mode) {
    SCOPED_TRACE(testing::Message() << "mode " << mode);
    const FrameFormat format{.width = 13, .height = 10, .guard_band_bits = mode % 2 == 0 ? 18 : 8};
    const DrawState state{.depth_clamp = mode / 2 % 2 == 1,
                          .clip_z = mode / 4 == 0 ? ClipZ::kZeroToOne : ClipZ::kMinusOneToOne};
    EXPECT_GT(expect_exact(triangles_from(vertex, random, 2000), format, state), 5'000);
  }
}

TEST(Clipper, AgreesWithHomogeneousRasterization) {
  expect_exact_in_every_mode([](Random& random) {
    const double scale = random.pick({1.0, 1.0, 30.0, 1e5});
    const auto value = [&](double low, double high) {
      return static_cast<float>(random.uniform(low, high));
    };
    return Position{value(-scale, scale), value(-scale, scale), value(-1, 2), value(-1, 2)};
  });
}

// Small integers put vertices and whole edges in the planes, and the eye in triangles.
TEST(Clipper, AgreesWhereTrianglesLieInItsPlanes) {
  expect_exact_in_every_mode([](Random& random) {
    const auto value = [&](int low, int high) { return 1.0F * random.between(low, high); };
    const float w = value(-3, 5);
    return Position{value(-5, 5), value(-5, 5), random.pick({w, w, 0.0F, value(-2, 3)}), w};
  });
}

float extreme(Random& random) {
  using Limits = std::numeric_limits<float>;
  const float magnitude =
      random.pick({0.0F, Limits::denorm_min(), 1e-40F, Limits::min(), 0x1p-65F, 0x1p-64F, 1e-10F,
                   0.3F, 1.0F, 20.0F, 1e10F, 1e38F, Limits::max()});
  return random.chance(0.35) ? -magnitude : magnitude;
}

void expect_sound(const Polygon& polygon, const FrameFormat& format, const DrawState& state) {
  for (const ClippedVertex& corner : polygon.corners) {
    ASSERT_LE(std::abs(corner.window.x), format.guard_band() + 0.5);
    ASSERT_LE(std::abs(corner.window.y), format.guard_band() + 0.5);
    ASSERT_LE(std::abs(corner.window.z - 0.5), state.depth_clamp ? 1e60 : 0.5);
    ASSERT_GE(corner.w, Clipper::kMinW);
    ASSERT_NEAR(corner.weights[0] + corner.weights[1] + corner.weights[2], 1, 1e-12);
    ASSERT_GE(std::ranges::min(corner.weights), 0);
  }
}

TEST(Clipper, ExtremeInputsGiveCornersInRange) {
  for (int seed = 0; seed < 16 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    FrameFormat format = random_format(random);
    format.width = format.height = 12;
    const DrawState state = random_state(random, format);
    const Space space = seed % 4 == 0 ? Space::kWindow : Space::kClip;
    const Source vertex = [&](Random& r) {
      return Position{extreme(r), extreme(r), extreme(r), space == Space::kClip ? extreme(r) : 1};
    };
    const Clipper clipper(format, state, space);
    Polygon polygon;
    Count pieces = 0;
    for (const TrianglePositions& triangle : triangles_from(vertex, random, 20'000)) {
      clipper.clip(triangle, polygon);
      ASSERT_NO_FATAL_FAILURE(expect_sound(polygon, format, state));
      pieces += polygon.piece_count();
    }
    EXPECT_GT(pieces, 2'000);
    const Draw draw = draw_of(triangles_from(vertex, random, 1'000), state, space);
    render_everywhere(frame_of({draw}, 0.5), format);
  }
}

TEST(Clipper, LargestFloatsStillFillTheFrame) {
  const FrameFormat format = format_of(16, 16);
  for (const Space space : {Space::kWindow, Space::kClip}) {
    for (const float far : {1e6F, 1e20F, 1e38F, std::numeric_limits<float>::max()}) {
      expect_once_in(format.box(),
                     cover_everywhere({flat(-far, -far, far, -far, 0, far)}, format, space),
                     format);
      expect_once_in(format.box(), cover_everywhere(rect(-far, -far, far, far), format, space),
                     format);
    }
  }
  // An edge with one end in view stays where it is.
  expect_once_in({3, 5, 16, 16}, cover_everywhere({flat(3, 5, 1e38F, 5, 3, 1e38F)}, format),
                 format);
}

TEST(Clipper, ScalingClipSpaceChangesNothingAboveTheWPlane) {
  const FrameFormat format = format_of(64, 64);
  const auto scaled = [&](int exponent) {
    const float k = std::ldexp(1.0F, exponent);
    const Triangles triangle{{Position{-k, -k, k, 2 * k}, {k, -k, k, 2 * k}, {0, -k, -2 * k, -k}}};
    return cover_everywhere(triangle, format, Space::kClip);
  };
  const Rendering plain = scaled(0);
  for (const int exponent : {-60, -20, 40, 126}) expect_same(scaled(exponent), plain);
  EXPECT_THAT(scaled(-66).passed, testing::IsEmpty());
}

}  // namespace
}  // namespace rastersim::test
