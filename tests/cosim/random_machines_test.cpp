#include <gtest/gtest.h>

#include "model/pipeline/simulation.h"
#include "sim/workloads/workload.h"
#include "tb/cosim/cosim.h"
#include "tests/cosim/variants.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"
#include "tests/support/paths.h"
#include "tests/support/samples.h"

namespace rastersim::test {
namespace {

void expect_same_stages(const StageTable& actual, const StageTable& expected) {
  ASSERT_EQ(actual.size(), expected.size());
  for (const auto& [id, counts] : expected) {
    SCOPED_TRACE(stage_name(id));
    EXPECT_EQ(actual.at(id).busy, counts.busy);
    EXPECT_EQ(actual.at(id).stalls, counts.stalls);
    EXPECT_EQ(actual.at(id).spare, counts.spare);
    EXPECT_EQ(actual.at(id).items, counts.items);
    EXPECT_EQ(actual.at(id).residence, counts.residence);
  }
}

void expect_same_statistics(const Statistics& actual, const Statistics& expected) {
  EXPECT_EQ(actual.cycles, expected.cycles);
  EXPECT_TRUE(actual.funnel == expected.funnel);
  EXPECT_TRUE(actual.draws == expected.draws);
  EXPECT_TRUE(actual.triangle_latency == expected.triangle_latency);
  EXPECT_TRUE(actual.quad_latency == expected.quad_latency);
  expect_same_stages(actual.front_end, expected.front_end);
  for (std::size_t i = 0; i < expected.engines.size(); ++i) {
    expect_same_stages(actual.engines[i].stages, expected.engines[i].stages);
  }
}

void check_seed(std::uint64_t seed, int variant) {
  SCOPED_TRACE(testing::Message() << "seed " << seed << ", variant " << variant);
  Random random(seed);
  const auto [format, machine] = random_platform(random, variant);
  const Frame frame = random_frame(random, format);
  const bool all = random.chance(0.4);
  std::vector<StageId> stages;
  for (const StageId stage : kRtlStages) {
    if (!rtl_refusal(stage, machine) && (all || random.chance(0.5))) stages.push_back(stage);
  }
  if (stages.empty()) stages = {StageId::kEdge};

  Simulation model(format, machine);
  Simulation cosimulation(format, machine, rtl_overrides(stages, format, machine));
  SampleRecorder recorder(format);
  const Statistics expected = model.run(frame);
  const Statistics actual = cosimulation.run(frame, std::array<Observer*, 1>{&recorder});
  expect_same({recorder.take_sorted(), cosimulation.depth_image()},
              golden_rendering(frame, format));
  if (engines_contend(machine)) return;
  expect_same_statistics(actual, expected);
  expect_same_statistics(cosimulation.run(frame), expected);
}

void check_seeds(std::uint64_t first, std::uint64_t end, int variant) {
  for (std::uint64_t seed = first; seed < end && !testing::Test::HasFailure(); ++seed) {
    isolated([=] { check_seed(seed, variant); });
  }
}

TEST(RtlInTheLoop, GivesTheGoldenPictureAndTheModelsStatistics) { check_seeds(0, 150, 0); }

TEST(RtlInTheLoop, TakesTheModelsCyclesOnSponza) {
  const std::filesystem::path scene = extra_scene("sponza.glb");
  if (scene.empty()) GTEST_SKIP() << "no sponza.glb";
  isolated([&] {
    const Settings settings;
    const auto& [format, machine] = std::tie(settings.format, settings.machine);
    Simulation model(format, machine);
    Simulation cosimulation(format, machine, rtl_overrides({StageId::kEdge}, format, machine));
    const Frame frame = Workload(scene).frame(settings);
    expect_same_statistics(cosimulation.run(frame), model.run(frame));
    EXPECT_TRUE(cosimulation.depth_image() == model.depth_image());
  });
}

// RTL holds items, so the engines' requests reach the memory's calendar in another order.
TEST(RtlInTheLoop, StaysWithinAPercentWhereEnginesContend) {
  isolated([] {
    const Settings settings = resolve_settings(
        {.size = "960x540",
         .sets = {"engines.count=16", "memory.channels=1", "memory.bytes_per_cycle=4"}});
    const auto& [format, machine] = std::tie(settings.format, settings.machine);
    Simulation model(format, machine);
    Simulation cosimulation(format, machine,
                            rtl_overrides(parse_rtl_stages("all"), format, machine));
    const Frame frame = Workload("builtin").frame(settings);
    const Statistics expected = model.run(frame);
    EXPECT_EQ(expected.bottleneck(), "memory");
    EXPECT_NEAR(cosimulation.run(frame).cycles, expected.cycles, 0.01 * expected.cycles);
    EXPECT_TRUE(cosimulation.depth_image() == model.depth_image());
  });
}

class SlowRtlInTheLoop : public testing::TestWithParam<int> {};

TEST_P(SlowRtlInTheLoop, GivesTheGoldenPictureAndTheModelsStatistics) {
  check_seeds(1000 * (GetParam() + 1), 1000 * (GetParam() + 1) + 200, GetParam());
}

INSTANTIATE_TEST_SUITE_P(, SlowRtlInTheLoop, testing::Range(0, kVariants));

}  // namespace
}  // namespace rastersim::test
