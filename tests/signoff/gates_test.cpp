#include "model/pipeline/stats/gates.h"

#include <gmock/gmock.h>

#include <iostream>
#include <sstream>

#include "tb/unit/blocks.h"
#include "tests/support/program.h"

namespace rastersim::test {
namespace {

TEST(Gates, CountsSetupOnceAndTheRestForEachEngine) {
  Machine machine;
  const Count one = estimated_gates({}, machine);
  const Count setup = estimated_gates(StageId::kSetup, {}, machine);
  machine.engines.count = 4;
  EXPECT_EQ(estimated_gates({}, machine), setup + 4 * (one - setup));
  machine.setup.triangles_per_cycle = 4;
  EXPECT_EQ(estimated_gates({}, machine), 4 * one);
}

TEST(Gates, LeavesQueueStorageToSramBits) {
  Machine machine;
  machine.edge.size.queue = 1000;
  EXPECT_EQ(estimated_gates({}, machine), estimated_gates({}, {}));
}

void expect_near_synthesis(const FrameFormat& format, const Machine& machine) {
  double estimated_sum = 0;
  double synthesized_sum = 0;
  for (const StageId stage : kRtlStages) {
    const UnitSource source = block_source(stage, format, machine);
    Arguments command{source_dir() / "scripts/synthesize", source.top};
    for (const auto& [name, value] : source.parameters) {
      command.push_back(name + "=" + std::to_string(value));
    }
    const Finished run = Child(command).wait();
    ASSERT_EQ(run.status, 0) << run.err;
    double synthesized = 0;
    std::istringstream(run.out.substr(run.out.find(source.top) + source.top.size())) >> synthesized;
    const auto estimated = static_cast<double>(estimated_gates(stage, format, machine));
    std::cout << source.top << ": " << estimated << " estimated, " << synthesized << " by Yosys\n";
    EXPECT_NEAR(estimated, synthesized, 0.15 * synthesized) << source.top;
    estimated_sum += estimated;
    synthesized_sum += synthesized;
  }
  EXPECT_NEAR(estimated_sum, synthesized_sum, 0.05 * synthesized_sum);
}

TEST(SlowGates, MatchYosysOnTheDefaultMachine) { expect_near_synthesis({}, {}); }

// None of these blocks was used for the fit.
TEST(SlowGates, MatchYosysOnAnotherMachine) {
  Machine machine;
  machine.setup.size = {6, 4};
  machine.walker.tiles = {64, 16, 4};
  machine.walker.size = {2, 4};
  machine.edge = {.stamp = Stamps::k4x2, .samples_per_cycle = 4, .size = {5, 3}};
  machine.quad = {.quads_per_cycle = 1, .size = {2, 2}};
  expect_near_synthesis({.subpixel_bits = 6, .guard_band_bits = 14}, machine);
}

}  // namespace
}  // namespace rastersim::test
