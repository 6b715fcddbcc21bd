#include <gmock/gmock.h>

#include "tests/rules/everywhere.h"
#include "tests/rules/scenes.h"

// Whole runs at the corners of what users do.
namespace rastersim::test {
namespace {

using testing::Each;
using testing::IsEmpty;

constexpr std::array kDepthFormats{DepthFormat::kD24, DepthFormat::kD16, DepthFormat::kD32f};

TEST(HardRuns, EqualFindsEverySampleOfADepthPrePass) {
  Random random(1);
  Machine machine;
  machine.hiz.enabled = machine.zcache.compression = true;
  machine.zcache.kilobytes = 1;  // So that lines are compressed and read back.
  for (const DepthFormat depth_format : kDepthFormats) {
    for (const int samples : {1, 4}) {
      const FrameFormat format{100, 70, samples, depth_format};
      // A tilted near plane cuts the room through the middle of the view.
      Triangles walls = room(random);
      for (TrianglePositions& triangle : walls) {
        for (Position& p : triangle) p.z = 0.3F * p.x + 0.1F * p.y + 0.05F * (p.w - 0.5F);
      }
      const Draw pre_pass = draw_of(walls, {}, Space::kClip);
      const Draw shading =
          draw_of(walls, {.depth_test = DepthTest::kEqual, .depth_write = false}, Space::kClip);
      const Rendering rendering = render_everywhere(
          frame_of({pre_pass, shading}), format,
          [](const Statistics& statistics) {
            EXPECT_GT(statistics.funnel.triangles_cut, 0);
            EXPECT_GT(statistics.draws[1].bytes_read, 0);
            EXPECT_EQ(statistics.draws[1].samples_passed, statistics.draws[0].samples_passed);
          },
          machine);
      EXPECT_THAT(hits(rendering, format), Each(testing::AnyOf(0, 2)));
    }
  }
}

// Most of a sky's triangles have a vertex behind the eye, so it lies in one z plane and is cut by
// the other.
TEST(HardRuns, SkyInTheFarPlaneFillsWhatIsLeft) {
  Random random(2);
  for (int trial = 0; trial < 36; ++trial) {
    SCOPED_TRACE(trial);
    const FrameFormat format{40, 30, 1, kDepthFormats[trial % 3]};
    const bool reverse = trial % 2 == 1;
    const DrawState state{.depth_test = reverse ? DepthTest::kGequal : DepthTest::kLequal,
                          .clip_z = trial % 4 == 2 ? ClipZ::kMinusOneToOne : ClipZ::kZeroToOne};
    Triangles sky = room(random);
    for (TrianglePositions& triangle : sky) {
      for (Position& vertex : triangle) vertex.z = reverse ? 0 : vertex.w;
    }
    const double far = reverse ? 0 : 1;
    const Frame frame =
        frame_of({draw_of(rect(5, 5, 20, 20), state), draw_of(sky, state, Space::kClip)}, far);
    const Rendering rendering = render_everywhere(frame, format);
    expect_once_in(format.box(), rendering, format);
    EXPECT_EQ(std::ranges::count(rendering.depth, encode_depth(far, format.depth_format)),
              40 * 30 - 15 * 15);
  }
}

TEST(HardRuns, EverythingCulled) {
  const Triangles triangles{flat(0, 0, 9, 0, 0, 9), flat(1, 1, 2, 2, 3, 3),
                            flat(-9, 0, -1, 0, -1, 9), flat(1, 1, 1, 1.2F, 1.2F, 1)};
  const Frame frame = frame_of({draw_of(triangles, {.cull = Cull::kBack})});
  const Rendering rendering =
      render_everywhere(frame, format_of(64, 64), [](const Statistics& statistics) {
        const Funnel& funnel = statistics.funnel;
        EXPECT_THAT((std::array{funnel.culled_facing, funnel.culled_zero_area,
                                funnel.triangles_outside, funnel.culled_no_sample}),
                    Each(1));
        EXPECT_EQ(funnel.quads_shaded, 0);
        EXPECT_EQ(statistics.triangle_latency.percentile(50), 0);
        EXPECT_GE(statistics.cycles, 4);
      });
  EXPECT_THAT(rendering.passed, IsEmpty());
}

TEST(HardRuns, LongSliverThatCoversNothingIsNoHang) {
  const Frame frame = frame_of({draw_of({flat(0.25F, 0, 2048.25F, 2048, 2048.375F, 2048)})});
  for (const char* traversal : {"hierarchical", "bbox", "scanline"}) {
    Machine machine;
    machine.walker.traversal = traversal;
    const auto walked = [](const Statistics& statistics) {
      EXPECT_EQ(statistics.funnel.triangles_set_up, 1);
      EXPECT_EQ(statistics.funnel.stamps_empty, statistics.funnel.stamps_tested);
      EXPECT_GE(statistics.cycles, 2048 / 4);
    };
    EXPECT_THAT(render_everywhere(frame, format_of(2048, 2048), walked, machine).passed, IsEmpty());
  }
}

TEST(HardRuns, TenThousandDrawsOfOneTriangle) {
  Random random(3);
  const FrameFormat format = format_of(128, 128);
  std::vector<Draw> draws;
  for (const TrianglePositions& triangle : lattice_triangles(random, format, 10'000)) {
    draws.push_back(draw_of({triangle}, random_state(random, format)));
  }
  const Frame frame = frame_of(draws, 0.5);
  const Rendering golden = golden_rendering(frame, format);
  std::vector<Count> passed(draws.size());
  for (const PassedSample& sample : golden.passed) ++passed[sample.triangle];
  EXPECT_GT(golden.passed.size(), 10'000U);
  render_everywhere(frame, format, [&](const Statistics& statistics) {
    ASSERT_EQ(statistics.draws.size(), draws.size());
    for (std::size_t i = 0; i < draws.size(); ++i) {
      ASSERT_EQ(statistics.draws[i].samples_passed, passed[i]) << "draw " << i;
    }
  });
}

// Enough quads to fill every queue, so the edge unit too stands blocked for that long.
TEST(HardRuns, MoreThan2To32Cycles) {
  constexpr Cycle kPerQuad = 100'000'000;
  const FrameFormat format = format_of(128, 64);
  const Frame frame =
      frame_of({draw_of({flat(0, 0, 256, 0, 0, 128)}, {.cycles_per_quad = kPerQuad})});
  const Rendering rendering = render_everywhere(frame, format, [](const Statistics& statistics) {
    const Cycle shading = 128 * 64 / 4 * kPerQuad / Machine().shader.quads_per_cycle;
    EXPECT_GT(shading, Cycle{1} << 34);
    EXPECT_GE(statistics.cycles, shading);
    EXPECT_LE(statistics.cycles, shading + 1000);
    EXPECT_GT(statistics.stages().at(StageId::kEdge).blocked(), Cycle{1} << 32);
    EXPECT_GT(statistics.triangle_latency.percentile(100), Cycle{1} << 34);
    EXPECT_EQ(statistics.bottleneck(), "shader");
  });
  expect_once_in(format.box(), rendering, format);
}

// 1,024 samples a stamp.
TEST(HardRuns, LargestStampAtSixteenSamples) {
  Random random(4);
  const FrameFormat format = format_of(45, 37, 16);
  Machine machine;
  machine.edge.stamp = Stamps::k8x8;
  const DrawState always{.depth_test = DepthTest::kAlways};
  const Frame walls = frame_of({draw_of(room(random), always, Space::kClip)});
  expect_once_in(format.box(), render_everywhere(walls, format, {}, machine), format);
  const Frame specks = frame_of({draw_of(lattice_triangles(random, format, 500))});
  EXPECT_GT(render_everywhere(specks, format, {}, machine).passed.size(), 20'000U);
}

}  // namespace
}  // namespace rastersim::test
