#include <gtest/gtest.h>

#include <cmath>

#include "tests/egl/renderer.h"
#include "tests/rules/everywhere.h"
#include "tests/rules/scenes.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

// llvmpipe evaluates a plane in float32. A D16 code is coarser than that.
double tolerance(DepthFormat format) { return format == DepthFormat::kD16 ? 1.01 / 0xFFFF : 2e-6; }

struct Difference {
  Count samples = 0;  // Beyond the tolerance.
  double worst = 0;
  Count passed = 0;
};

// OpenGL leaves a UNORM format's step of constant bias to the device. llvmpipe's is two codes.
double codes_per_step(const FrameFormat& format) {
  if (format.depth_format == DepthFormat::kD32f) return 1;
  const Frame probe = frame_of({draw_of(rect(0, 0, 1, 1, 0.25F), {.depth_bias = 1000})});
  const double moved = egl::Renderer(probe, format).depth()[0] - 0.25;
  return std::round(moved * max_depth_code(format.depth_format) / 1000);
}

Difference compare_depth(const Frame& frame, const FrameFormat& format, double allowed) {
  Frame in_steps = frame;
  for (Draw& draw : in_steps.passes[0].draws) {
    if (draw.state.depth_bias != 0) draw.state.depth_bias /= codes_per_step(format);
  }
  const std::vector<float> theirs = egl::Renderer(in_steps, format).depth();
  const Rendering ours = render_everywhere(frame, format);
  Difference difference{.passed = std::ssize(ours.passed)};
  for (std::size_t i = 0; i < theirs.size(); ++i) {
    const double error = std::abs(decode_depth(ours.depth[i], format.depth_format) - theirs[i]);
    difference.samples += error > allowed ? 1 : 0;
    difference.worst = std::max(difference.worst, error);
  }
  return difference;
}

void for_each_format(const std::function<void(const FrameFormat&, Random&)>& body) {
  isolated([&] {
    Random random(9);
    for (const DepthFormat depth : {DepthFormat::kD24, DepthFormat::kD16, DepthFormat::kD32f}) {
      for (const int samples : {1, 4}) {
        SCOPED_TRACE(testing::Message() << "format " << int(depth) << " at " << samples << "x");
        body({64, 64, samples, depth}, random);
      }
    }
  });
}

void expect_close(const Frame& frame, const FrameFormat& format) {
  const Difference difference = compare_depth(frame, format, tolerance(format.depth_format));
  EXPECT_EQ(difference.samples, 0) << "the worst is " << difference.worst;
  EXPECT_GT(difference.passed, 500);
}

TEST(OpenGlDepth, AgreesInBothConventions) {
  for_each_format([](const FrameFormat& format, Random& random) {
    for (const ClipZ clip_z : {ClipZ::kZeroToOne, ClipZ::kMinusOneToOne}) {
      const double low = clip_z == ClipZ::kZeroToOne ? 0 : -1;
      std::vector<Draw> layers(3);
      for (Draw& layer : layers) {
        layer = draw_of(cells(random, format, low, 1), {.clip_z = clip_z}, Space::kClip);
      }
      expect_close(frame_of(layers), format);
    }
  });
}

TEST(OpenGlDepth, AgreesWhenClamped) {
  for_each_format([](const FrameFormat& format, Random& random) {
    const DrawState state{.depth_test = DepthTest::kAlways, .depth_clamp = true};
    expect_close(frame_of({draw_of(cells(random, format, -0.5, 1.5), state, Space::kClip)}, 0.5),
                 format);
  });
}

TEST(OpenGlDepth, AgreesOnBias) {
  for_each_format([](const FrameFormat& format, Random& random) {
    for (const auto& [constant, slope] : {std::pair{0.0, 1.5}, {0, -4}, {1000, 0}, {-300, 1}}) {
      const DrawState state{.depth_bias = constant, .slope_bias = slope};
      expect_close(frame_of({draw_of(cells(random, format, 0.3, 0.7), state, Space::kClip)}),
                   format);
    }
  });
}

// Flat layers at three depths make every relation, ties included, with no rounding in the way.
TEST(OpenGlDepth, AgreesOnCompareFunctionsWriteMaskAndDiscard) {
  isolated([] {
    const FrameFormat format = format_of(32, 32);
    Random random(10);
    for (int test = 0; test < 8; ++test) {
      for (const bool write : {true, false}) {
        Triangles triangles = lattice_triangles(random, format, 200);
        for (TrianglePositions& t : triangles) {
          t[0].z = t[1].z = t[2].z = random.pick({0.125F, 0.25F, 0.75F});
        }
        const DrawState state{.depth_test = static_cast<DepthTest>(test),
                              .depth_write = write,
                              .shader = test % 3 == 1 ? Shader::kDiscards : Shader::kPlain};
        const Frame frame = frame_of({draw_of(triangles, state)}, 0.25);
        const Difference difference = compare_depth(frame, format, tolerance(format.depth_format));
        EXPECT_EQ(difference.samples, 0) << "test " << test;
        EXPECT_EQ(egl::Renderer(frame, format).samples_passed(), difference.passed) << test;
        EXPECT_EQ(difference.passed > 0, state.depth_test != DepthTest::kNever);
      }
    }
  });
}

// Each side snaps its own cuts, so they may differ on a sample within 1/256 pixel of one.
TEST(OpenGlDepth, AgreesOnNearAndFarCuts) {
  for_each_format([](const FrameFormat& format, Random& random) {
    for (const ClipZ clip_z : {ClipZ::kZeroToOne, ClipZ::kMinusOneToOne}) {
      const DrawState state{.depth_test = DepthTest::kAlways, .clip_z = clip_z};
      const Frame frame =
          frame_of({draw_of(cells(random, format, -1.5, 1.8), state, Space::kClip)}, 0.5);
      const Difference difference = compare_depth(frame, format, 1e-3);
      EXPECT_GT(difference.passed, 300);
      EXPECT_LE(difference.samples, 2);
    }
  });
}

}  // namespace
}  // namespace rastersim::test
