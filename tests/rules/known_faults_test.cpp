#include <gmock/gmock.h>

#include <limits>

#include "tests/rules/everywhere.h"

// Inputs of the kinds that have broken other rasterizers.
namespace rastersim::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::SizeIs;

const FrameFormat kFormat = format_of(64, 64);

void expect_rect_covers(const Triangles& triangles, const Box& box,
                        const FrameFormat& format = kFormat, const DrawState& state = {}) {
  expect_once_in(box, cover_everywhere(triangles, format, Space::kWindow, state), format);
}

Triangles with_apex(const Position& apex) {
  return {{Position{-1, -1, 0.5F, 1}, Position{1, -1, 0.5F, 1}, apex}};
}

TEST(KnownFaults, SharedEdgeIsDrawnOnce) {
  expect_rect_covers(rect(0.5F, 0.5F, 5.5F, 5.5F), {0, 0, 5, 5});
}

TEST(KnownFaults, NeighboursLeaveNoGap) {
  const Rendering pair =
      cover_everywhere({flat(0, 0, 3, 2, 8, 9), flat(0, 0, 8, 9, 1, 7)}, kFormat);
  EXPECT_EQ(passed_of(pair, 0), 5);
  EXPECT_EQ(passed_of(pair, 1), 24);
  EXPECT_THAT(hits(pair, kFormat), Each(testing::Le(1)));
}

TEST(KnownFaults, SnappingTiesGoToEven) {
  expect_rect_covers(rect(2.5F + 1 / 512.0F, 0, 6, 4), {2, 0, 6, 4});
  expect_rect_covers(rect(2.5F + 3 / 512.0F, 0, 6, 4), {3, 0, 6, 4});
  expect_rect_covers(rect(0, 2.5F + 1 / 512.0F, 4, 6), {0, 2, 4, 6});
  expect_rect_covers(rect(0, 2.5F + 3 / 512.0F, 4, 6), {0, 3, 4, 6});
}

// Clockwise as given, and counter-clockwise, so a front face, once snapped.
TEST(KnownFaults, FacingIsTakenAfterSnapping) {
  for (const Cull cull : {Cull::kBack, Cull::kFront}) {
    const bool culled = cull == Cull::kFront;
    const Frame frame = frame_of({draw_of({flat(0, 0, 10, 0.0021F, 20, 0.0055F)}, {.cull = cull})});
    render_everywhere(frame, kFormat, [&](const Statistics& statistics) {
      EXPECT_EQ(statistics.funnel.culled_facing, culled ? 1 : 0);
    });
    // Turned half round, it faces the same way and has ten centres on its top edge.
    const Triangles turned{flat(20, 0.5F + 1 / 256.0F, 10, 0.5F + 1 / 256.0F - 0.0021F, 0,
                                0.5F + 1 / 256.0F - 0.0055F)};
    expect_rect_covers(turned, culled ? Box{} : Box{0, 0, 10, 1}, kFormat, {.cull = cull});
  }
}

TEST(KnownFaults, AreaNeedsMoreThan32Bits) {
  EXPECT_THAT(cover_everywhere({flat(0, 0, 256, 0, 0, 256)}, format_of(256, 256)).passed,
              SizeIs(32'640));
}

TEST(KnownFaults, HugeTriangleIsWalkedOnlyInTheFrame) {
  const Frame frame = frame_of({draw_of({flat(-32000, -32000, 32000, -32000, 0, 32000)})});
  const Rendering rendering = render_everywhere(frame, kFormat, [](const Statistics& statistics) {
    EXPECT_EQ(statistics.funnel.triangles_cut, 0);
    EXPECT_EQ(statistics.funnel.stamps_tested, 64 * 64 / 16);
    EXPECT_LT(statistics.cycles, 1000);
  });
  expect_once_in(kFormat.box(), rendering, kFormat);
}

TEST(KnownFaults, ClippedSeamHasNoPinholes) {
  // Lowered, the seam runs through the view. Scaled as well, it leaves the guard band.
  for (const auto& [drop, scale] : {std::pair{0.0F, 1.0F}, {3.2945F, 1}, {3.2945F, 64}}) {
    const auto vertex = [&](float x, float y, float z, float w) {
      return Position{x * scale, (y - drop * w) * scale, z, w};
    };
    const Position a = vertex(-301.7F, -250.3F, 0.5F, 1);
    const Position b = vertex(290.1F, -333.9F, 1.5F, 3);
    const Position c = vertex(700.3F, 611.7F, 3.5F, 7);
    const Position d = vertex(-411.3F, 377.7F, 1, 2);
    const DrawState always{.depth_test = DepthTest::kAlways};
    const Frame frame = frame_of({draw_of({{a, b, c}, {a, c, d}}, always, Space::kClip)});
    const Rendering rendering = render_everywhere(frame, kFormat, [&](const Statistics& all) {
      EXPECT_EQ(all.funnel.triangles_cut, scale > 1 ? 2 : 0);
    });
    expect_once_in(kFormat.box(), rendering, kFormat);
    EXPECT_EQ(passed_of(rendering, 1) > 1000, drop > 0);
  }
}

TEST(KnownFaults, VertexBehindTheEye) {
  const Triangles triangle{{Position{-1, -1, 1, 2}, {1, -1, 1, 2}, {0, -1, -2, -1}}};
  EXPECT_THAT(cover_everywhere(triangle, kFormat, Space::kClip).passed, SizeIs(592));
}

TEST(KnownFaults, VertexWithZeroW) {
  expect_once_in(kFormat.box(), cover_everywhere(with_apex({0, 1, 0, 0}), kFormat, Space::kClip),
                 kFormat);
  EXPECT_THAT(cover_everywhere(with_apex({0, 0, 0, 0}), kFormat, Space::kClip).passed, IsEmpty());
}

TEST(KnownFaults, NanOrInfinityInAnyComponentDiscards) {
  using Limits = std::numeric_limits<float>;
  Triangles triangles;
  for (const float bad : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
    for (const auto component : {&Position::x, &Position::y, &Position::z, &Position::w}) {
      for (int vertex = 0; vertex < 3; ++vertex) {
        triangles.push_back(with_apex({0, 1, 0.5F, 1})[0]);
        triangles.back()[vertex].*component = bad;
      }
    }
  }
  const Frame frame = frame_of({draw_of(triangles, {}, Space::kClip)});
  const Rendering rendering = render_everywhere(frame, kFormat, [](const Statistics& statistics) {
    EXPECT_EQ(statistics.funnel.triangles_not_finite, 36);
  });
  EXPECT_THAT(rendering.passed, IsEmpty());
}

TEST(KnownFaults, SmallTriangleCullKnowsTheSamples) {
  const Triangles speck{flat(2, 2, 2.45F, 2, 2.45F, 2.4F, 0)};
  EXPECT_THAT(cover_everywhere(speck, kFormat).passed, IsEmpty());
  EXPECT_THAT(cover_everywhere(speck, format_of(64, 64, 4)).passed,
              ElementsAre(PassedSample{0, 2, 2, 0, 0}));
}

TEST(KnownFaults, SamplesOnThePixelsBorder) {
  expect_rect_covers(rect(1, 1, 3, 3), {1, 1, 3, 3}, format_of(64, 64, 16));
}

// The idle draw between the two gives Hi-Z's bounds the time to arrive.
TEST(KnownFaults, HiZAtAnOddSize) {
  const Draw near = draw_of(rect(0, 0, 4, 5, 0.2F));
  const Draw far = draw_of(rect(4, 0, 5, 5, 0.5F));
  for (const int idle : {0, 1000}) {
    const Draw pause = draw_of(Triangles(idle, flat(0, 0, 0, 0, 0, 0)));
    const Rendering rendering = render_everywhere(frame_of({near, pause, far}), format_of(5, 5));
    EXPECT_EQ(passed_of(rendering, idle + 2) + passed_of(rendering, idle + 3), 5);
  }
}

TEST(KnownFaults, LeftoverBinIsDrawn) {
  const Frame frame = frame_of({draw_of({flat(97, 1, 100, 1, 100, 4)})});
  for (const PipelineMode mode : {PipelineMode::kImmediate, PipelineMode::kTiled}) {
    for (const int engines : {1, 4}) {
      Machine machine;
      machine.mode = mode;
      machine.engines.count = engines;
      EXPECT_THAT(render_everywhere(frame, format_of(100, 50), {}, machine).passed, SizeIs(6));
    }
  }
}

TEST(KnownFaults, BoxStaysInsideTheScissor) {
  expect_rect_covers(rect(4.25F, 0, 4.75F, 8), {4, 2, 5, 6}, kFormat, {.scissor = Box{4, 2, 5, 6}});
}

TEST(KnownFaults, DepthOneIsTheLargestCode) {
  const Frame frame =
      frame_of({draw_of(rect(0, 0, 64, 64, 1), {.depth_test = DepthTest::kAlways})}, 0);
  EXPECT_THAT(render_everywhere(frame, kFormat).depth, Each(0xFFFFFF));
}

TEST(KnownFaults, FlatDepthIsOneCode) {
  for (const auto& [z, code] : {std::pair{0.5F, 0x800000}, {0.3F, 0x4CCCCD}, {0.7F, 0xB33332}}) {
    const Rendering rendering =
        cover_everywhere({flat(0.3F, 0.7F, 61.2F, 3.1F, 9.9F, 58.4F, z)}, kFormat);
    EXPECT_THAT(rendering.passed, SizeIs(1745));
    EXPECT_THAT(rendering.passed, Each(Field(&PassedSample::depth, code)));
  }
}

TEST(KnownFaults, DiscardedPixelsWriteNoEarlyDepth) {
  const Frame frame = frame_of({draw_of(rect(0, 0, 8, 8, 0.25F), {.shader = Shader::kDiscards}),
                                draw_of(rect(0, 0, 8, 8, 0.5F))});
  const Rendering rendering = render_everywhere(frame, format_of(8, 8));
  EXPECT_EQ(passed_of(rendering, 2) + passed_of(rendering, 3), 32);
  for (const PassedSample& sample : rendering.passed) {
    EXPECT_EQ(sample.triangle >= 2, sample.x % 2 == 1) << sample;
  }
}

}  // namespace
}  // namespace rastersim::test
