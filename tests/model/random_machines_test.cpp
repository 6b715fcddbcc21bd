#include <gtest/gtest.h>

#include "model/pipeline/simulation.h"
#include "tests/model/scenarios.h"
#include "tests/support/isolated.h"
#include "tests/support/samples.h"

namespace rastersim::test {
namespace {

void expect_cycles_add_up(const StageTable& stages, Cycle cycles) {
  for (const auto& [id, counts] : stages) {
    EXPECT_LE(counts.busy + counts.blocked(), cycles) << stage_name(id);
    EXPECT_LE(counts.spare, counts.busy) << stage_name(id);
    for (const Cycle part : counts.stalls) EXPECT_GE(part, 0) << stage_name(id);
  }
}

// Watching the links turns the host's shortcuts off.
struct Watcher : Observer {
  bool wants_handoffs() const override { return true; }
};

void expect_same_when_watched(Simulation& simulation, const Frame& frame, const Statistics& plain) {
  Watcher watcher;
  const Statistics watched = simulation.run(frame, std::array<Observer*, 1>{&watcher});
  EXPECT_EQ(watched.cycles, plain.cycles);
  EXPECT_TRUE(watched.funnel == plain.funnel);
  EXPECT_TRUE(watched.front_end == plain.front_end);
  EXPECT_TRUE(watched.engines == plain.engines);
  EXPECT_TRUE(watched.triangle_latency == plain.triangle_latency);
  EXPECT_TRUE(watched.quad_latency == plain.quad_latency);
}

void check_random_machine(std::uint64_t seed) {
  SCOPED_TRACE(testing::Message() << "seed " << seed);
  Random random(seed);
  const FrameFormat format = random_format(random);
  const Machine machine = random_machine(random, format);
  const Frame frame = random_frame(random, format);

  Simulation simulation(format, machine);
  SampleRecorder recorder(format);
  const Statistics first = simulation.run(frame, std::array<Observer*, 1>{&recorder});
  const Rendering golden = golden_rendering(frame, format);
  expect_same({recorder.take_sorted(), simulation.depth_image()}, golden);

  const Funnel& funnel = first.funnel;
  EXPECT_EQ(funnel.samples_passed, std::ssize(golden.passed));
  EXPECT_EQ(funnel.triangles_submitted, frame.triangle_count());
  expect_cycles_add_up(first.front_end, first.cycles);
  for (const EngineStatistics& engine : first.engines) {
    expect_cycles_add_up(engine.stages, first.cycles);
  }
  Count timed_quads = 0;
  for (const auto& [latency, quads] : first.quad_latency.entries()) timed_quads += quads;
  EXPECT_EQ(timed_quads, funnel.quads_shaded);
  EXPECT_LE(first.triangle_latency.percentile(100), first.cycles);

  // Neither an earlier frame nor an observer changes a result.
  expect_same_when_watched(simulation, frame, first);
}

void check_seeds(std::uint64_t first, std::uint64_t end) {
  for (std::uint64_t seed = first; seed < end && !testing::Test::HasFailure(); ++seed) {
    isolated([seed] { check_random_machine(seed); });
  }
}

TEST(RandomMachines, GiveTheGoldenPictureAndAddUp) { check_seeds(0, 200); }

// The machines that take tiles in batches, with enough work to fill small caches. Half of them have
// the default's stamps, which stream.
TEST(RandomMachines, TakeTheSameCyclesInBatchesAsStampByStamp) {
  for (std::uint64_t seed = 0; seed < 200 && !HasFailure(); ++seed) {
    isolated([seed] {
      SCOPED_TRACE(testing::Message() << "seed " << seed);
      Random random(seed);
      const FrameFormat format = format_of(200, 150);
      Machine machine = random_machine(random, format);
      machine.walker.tiles = {32, machine.footprint().width > 4 ? 8 : random.pick({8, 8, 4})};
      if (seed % 2 == 0) {
        machine.edge = Machine().edge;
        machine.quad.quads_per_cycle = 4;
        machine.zcache.write_back = true;
      }
      machine.early_z.size = {random.pick({1, 3, 20}), random.pick({2, 16, 128})};
      Frame frame = random_frame(random, format);
      frame.passes[0].draws.push_back(draw_of(scattered(600, random.pick({3, 20}), format, seed)));
      Simulation simulation(format, machine);
      expect_same_when_watched(simulation, frame, simulation.run(frame));
    });
  }
}

// A bin of 64 pixels has 1,024 such tiles, far more than a batch.
TEST(Batches, GrowForTheRegionsThatAnEngineForesees) {
  isolated([] {
    const Scenario scenario("engines.count=2 engines.bin_size=64 walker.tiles=2 edge.stamp=2x2");
    const Frame frame = frame_of({draw_of(scattered(40, 100, scenario.format))});
    Simulation simulation(scenario.format, scenario.machine);
    SampleRecorder recorder(scenario.format);
    const Statistics plain = simulation.run(frame, std::array<Observer*, 1>{&recorder});
    expect_same({recorder.take_sorted(), simulation.depth_image()},
                golden_rendering(frame, scenario.format));
    expect_same_when_watched(simulation, frame, plain);
  });
}

TEST(SlowRandomMachines, GiveTheGoldenPictureAndAddUp) { check_seeds(200, 4000); }

}  // namespace
}  // namespace rastersim::test
