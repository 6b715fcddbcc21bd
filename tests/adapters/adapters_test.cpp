#include <gmock/gmock.h>

#include <map>

#include "model/adapters/quad_output.h"
#include "model/adapters/rasterizer.h"
#include "model/golden/renderer.h"
#include "tests/adapters/platform.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

std::vector<DepthCode> golden_depth(const Frame& frame, const FrameFormat& format) {
  return golden::render(frame, format, [](const golden::Fragment&) {});
}

// Without the draws and passes that a stream of triangles cannot express.
Frame random_stream(Random& random, const FrameFormat& format) {
  for (;;) {
    Frame frame = random_frame(random, format);
    for (Pass& pass : frame.passes) {
      std::erase_if(pass.draws, [](const Draw& draw) { return draw.geometry->triangles.empty(); });
    }
    std::erase_if(frame.passes, [](const Pass& pass) { return pass.draws.empty(); });
    if (!frame.passes.empty()) return frame;
  }
}

// Each triangle is one group of quads, and has a place of its own in a 256x256 frame.
Frame specks(int count) {
  Triangles triangles;
  for (int i = 0; i < count; ++i) {
    const float x = i % 64 * 4;
    const float y = align_down(i, 64) / 16.0F;
    triangles.push_back(flat(x, y, x + 3, y, x, y + 3));
  }
  return frame_of({draw_of(triangles)});
}

// Layers from back to front, too large for the depth cache.
Frame layers(const FrameFormat& format) {
  std::vector<Draw> draws;
  for (const float z : {0.9F, 0.5F, 0.1F}) {
    draws.push_back(
        draw_of(rect(0, 0, format.width, format.height, z), {.depth_test = DepthTest::kNotEqual}));
  }
  return frame_of(draws);
}

void expect_as_simulated(const PlatformPlan& plan, const std::vector<Frame>& frames) {
  const PlatformResult result = run_platform(plan, frames);
  ASSERT_EQ(result.frames.size(), frames.size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Statistics& got = result.frames[i];
    const Statistics& simulated = result.simulated[i];
    EXPECT_EQ(got.cycles, simulated.cycles);
    EXPECT_TRUE(got.draws == simulated.draws);
    EXPECT_TRUE(got.front_end == simulated.front_end);
    EXPECT_TRUE(got.engines == simulated.engines);
    EXPECT_TRUE(result.depth_images[i] == golden_depth(frames[i], plan.format));
  }
  EXPECT_EQ(result.late_triangles + result.late_groups, 0);
}

class EachJoin : public testing::TestWithParam<Join> {};
INSTANTIATE_TEST_SUITE_P(Adapters, EachJoin, testing::Values(Join::kFifo, Join::kPins),
                         [](const auto& join) { return join.index == 0 ? "Fifo" : "Pins"; });

TEST_P(EachJoin, ASourceThatNeverPausesMatchesSimulation) {
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    isolated([&] {
      Random random(seed);
      PlatformPlan plan{.format = random_format(random), .input = GetParam()};
      do plan.machine = random_machine(random, plan.format);
      while (GetParam() == Join::kPins && plan.machine.front_end_width() > 1);
      if (plan.machine.front_end_width() == 1 && seed % 2 == 0) plan.depth = 4;
      expect_as_simulated(plan,
                          {random_stream(random, plan.format), random_stream(random, plan.format)});
    });
  }
}

TEST_P(EachJoin, ASourceIsHeldToThePipelinesRate) {
  isolated([] {
    PlatformPlan plan{.format = format_of(256, 256), .input = GetParam(), .depth = 4};
    plan.machine.setup.interval = 7;
    const PlatformResult result = run_platform(plan, {specks(300)});
    ASSERT_EQ(result.sent.size(), 300);
    EXPECT_EQ(result.sent[299] - result.sent[99], 200 * 7);
  });
}

TEST_P(EachJoin, APausingSourceCostsItsPausesAndQuadsKeepComing) {
  isolated([] {
    PlatformPlan plan{.format = format_of(256, 256),
                      .input = GetParam(),
                      .output = Join::kPins,
                      .source_pause = 500};
    plan.machine.engines.count = 2;  // The distributor holds a triangle until time advances.
    const PlatformResult result = run_platform(plan, {specks(20)});
    ASSERT_EQ(result.received.size(), 20);
    const Cycle latency = result.received[0] - result.sent[0];
    EXPECT_LT(latency, 40);
    for (int i = 1; i < 20; ++i) EXPECT_EQ(result.received[i] - result.sent[i], latency);
    EXPECT_GT(result.frames.at(0).cycles, result.sent[19] - result.sent[0]);
    EXPECT_EQ(result.late_groups, 0);
  });
}

TEST_P(EachJoin, AConsumerThatNeverStallsCostsNothing) {
  for (const int engines : {1, 4}) {
    SCOPED_TRACE(engines);
    isolated([&] {
      PlatformPlan plan{.format = format_of(512, 384), .output = GetParam()};
      plan.machine.engines.count = engines;
      expect_as_simulated(plan, {layers(plan.format)});
    });
  }
}

// From one group to the next. On pins the handshake takes a cycle of its own.
Cycle pace(const PlatformPlan& plan) {
  return plan.consumer_pause + (plan.output == Join::kPins ? 1 : 0);
}

TEST_P(EachJoin, AStallingConsumerCostsItsStalls) {
  for (const Cycle pause : {2, 9}) {
    isolated([&] {
      const PlatformPlan plan{
          .format = format_of(256, 256), .output = GetParam(), .consumer_pause = pause};
      const DrawState no_depth{.depth_test = DepthTest::kAlways, .depth_write = false};
      const PlatformResult result =
          run_platform(plan, {frame_of({draw_of(rect(0, 0, 256, 256), no_depth)})});
      const Cycle groups = 64 * 64 + 64;  // Both triangles have the stamps on the diagonal.
      ASSERT_EQ(result.groups.size(), groups);

      // The frame ends in the cycle after the last group is given; the sc_fifo then holds two.
      const Cycle first = result.received[0] - (result.sent[0] + 1);
      const Cycle last =
          GetParam() == Join::kPins ? (groups - 1) * pace(plan) : (groups - 3) * pace(plan) + 1;
      EXPECT_EQ(result.frames.at(0).cycles, first + last);
      EXPECT_GT(result.frames.at(0).stages().at(StageId::kEarlyZ).blocked_by(Stall::kQueue), 0);
    });
  }
}

TEST_P(EachJoin, CacheMissesNeverStarveAStallingConsumer) {
  isolated([] {
    const PlatformPlan plan{
        .format = format_of(256, 256), .output = GetParam(), .consumer_pause = 2};
    const PlatformResult result = run_platform(plan, {layers(plan.format)});
    EXPECT_GT(result.frames.at(0).funnel.bytes_read, 0);
    EXPECT_EQ(result.received.back() - result.received.front(),
              (std::ssize(result.groups) - 1) * pace(plan));
  });
}

TEST_P(EachJoin, AConsumerGetsEverySampleThatPassesOnceAndInOrder) {
  for (int seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    isolated([&] {
      Random random(seed);
      PlatformPlan plan{.format = random_format(random), .output = GetParam(), .depth = 4};
      plan.machine = random_machine(random, plan.format);
      plan.consumer_pause = seed % 3;
      plan.memory_waits = seed % 4 == 0;
      Frame frame = random_stream(random, plan.format);
      for (Pass& pass : frame.passes) {
        for (Draw& draw : pass.draws) draw.state.shader = Shader::kPlain;
      }

      std::map<std::array<int, 3>, std::vector<TriangleId>> expected;
      golden::render(frame, plan.format, [&](const golden::Fragment& fragment) {
        if (fragment.outcome != golden::Outcome::kPassed) return;
        expected[{fragment.x, fragment.y, fragment.sample}].push_back(fragment.id);
      });
      decltype(expected) got;
      for (const LiveQuads& quads : run_platform(plan, {frame}).groups) {
        for (int sample = 0; sample < kMaxSamples; ++sample) {
          for (LaneMask rest = quads.live[sample] & quads.lanes; rest != 0; rest &= rest - 1) {
            const int lane = std::countr_zero(rest);
            got[{quads.x + lane_x(lane), quads.y + lane_y(lane), sample}].push_back(quads.triangle);
          }
        }
      }
      EXPECT_TRUE(got == expected);
    });
  }
}

TEST_P(EachJoin, StallsAndWaitsChangeNoPixelOfAnyShader) {
  for (int seed = 100; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    isolated([&] {
      Random random(seed);
      PlatformPlan plan{
          random_format(random), Machine(), GetParam(), GetParam(), 4, seed % 5, seed % 3};
      plan.machine = random_machine(random, plan.format);
      plan.memory_waits = seed % 2 == 0;
      const Frame frame = random_stream(random, plan.format);
      EXPECT_TRUE(run_platform(plan, {frame}).depth_images.at(0) ==
                  golden_depth(frame, plan.format));
    });
  }
}

TEST(Adapters, AMemoryThatWaitsServesOneTransferAtATime) {
  isolated([] {
    const PlatformPlan plan{.format = format_of(256, 256), .memory_waits = true};
    const Frame frame = layers(plan.format);
    const PlatformResult result = run_platform(plan, {frame});
    const Cycle waits = result.transfers * plan.machine.memory.latency;
    EXPECT_GT(waits, 10 * result.simulated[0].cycles);
    EXPECT_GE(result.frames.at(0).cycles, waits);
    EXPECT_LE(result.frames.at(0).cycles, waits + result.simulated[0].cycles);
    EXPECT_EQ(result.frames.at(0).bottleneck(), "memory");
    EXPECT_TRUE(result.depth_images.at(0) == golden_depth(frame, plan.format));
  });
}

TEST(Adapters, ShallowFifosReportWhatCameLate) {
  isolated([] {
    const PlatformPlan plan{.format = format_of(256, 256), .output = Join::kPins, .depth = 4};
    EXPECT_GT(run_platform(plan, {specks(300)}).late_triangles, 0);
  });
  isolated([] {
    PlatformPlan plan{.format = format_of(256, 256), .output = Join::kPins, .depth = 4};
    plan.machine.engines.count = 4;
    EXPECT_GT(run_platform(plan, {layers(plan.format)}).late_groups, 0);
  });
  isolated([] {
    expect_as_simulated({.format = format_of(256, 256), .output = Join::kPins}, {specks(3000)});
  });
}

TEST(Adapters, AClockOfAnotherPeriodIsRefused) {
  isolated([] {
    EXPECT_THAT(
        [] { run_platform({.format = format_of(256, 256), .clock_ratio = 2}, {specks(9)}); },
        testing::ThrowsMessage<std::exception>(testing::HasSubstr("pipeline.clock_mhz")));
  });
}

TEST(Adapters, EachEngineNeedsAnOutput) {
  isolated([] {
    Machine machine;
    machine.engines.count = 2;
    QuadPinOutput only("only", machine);
    EXPECT_THROW(send_quads_to({&only})("tap", {format_of(8, 8), machine}), InputError);
  });
}

}  // namespace
}  // namespace rastersim::test
