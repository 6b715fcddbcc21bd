#include <gmock/gmock.h>

#include "model/pipeline/simulation.h"
#include "sim/report/distributions.h"
#include "sim/report/frame_profile.h"
#include "tests/support/frames.h"
#include "tests/support/isolated.h"

namespace rastersim::test {
namespace {

using Cell = FrameProfile::Cell;
using testing::ElementsAre;
using testing::FieldsAre;

struct Profiled {
  Profiled(const Frame& frame, const FrameFormat& format, const Machine& machine = {})
      : profile(format, machine),
        statistics(Simulation(format, machine).run(frame, std::array<Observer*, 1>{&profile})) {
    profile.finish(statistics.cycles);
  }

  Count sum(Count Cell::* field) const {
    Count total = 0;
    for (const Cell& cell : profile.cells()) total += cell.*field;
    return total;
  }

  Count integral(const std::vector<double>& rates) const {
    const Cycle width = profile.timeline().width();
    double total = 0;
    for (Cycle i = 0; i < std::ssize(rates); ++i) {
      total += rates[i] * std::min(width, statistics.cycles - i * width);
    }
    return std::llround(total);
  }

  FrameProfile profile;
  Statistics statistics;
};

void expect_adds_up(const Profiled& run) {
  const Funnel& funnel = run.statistics.funnel;
  EXPECT_EQ(run.sum(&Cell::samples_passed), funnel.samples_passed);
  EXPECT_EQ(run.sum(&Cell::hiz_kills), funnel.hiz_rejected);
  EXPECT_EQ(run.sum(&Cell::lanes_shaded), 4 * funnel.quads_shaded);
  EXPECT_EQ(run.sum(&Cell::helpers), 4 * funnel.quads_shaded - funnel.pixels_shaded);

  const Timeline& timeline = run.profile.timeline();
  EXPECT_EQ(run.integral(timeline.item_rate(StageId::kClip)), funnel.triangles_submitted);
  EXPECT_EQ(run.integral(timeline.item_rate(StageId::kExit)), funnel.quads_shaded);
  Cycle edge_cycles = 0;
  for (int i = 0; i < std::ssize(run.statistics.engines); ++i) {
    const EngineStatistics& engine = run.statistics.engines[i];
    EXPECT_EQ(run.integral(timeline.stamp_rate(i)), engine.funnel.stamps_tested);
    const StageCounts& edge = engine.stages.at(StageId::kEdge);
    edge_cycles += edge.busy + edge.blocked();
  }
  EXPECT_EQ(run.sum(&Cell::edge_cycles), edge_cycles);
  const std::vector<Cycle>& draws = run.profile.draw_cycles();
  EXPECT_LE(std::accumulate(draws.begin(), draws.end(), Cycle{0}), run.statistics.cycles);
}

TEST(Profile, AddsUpToTheStatisticsOnRandomMachines) {
  for (int seed = 1; seed <= 60; ++seed) {
    SCOPED_TRACE(seed);
    isolated([&] {
      Random random(seed);
      const FrameFormat format = random_format(random);
      const Frame frame = random_frame(random, format);
      expect_adds_up(Profiled(frame, format, random_machine(random, format)));
    });
  }
}

TEST(Profile, PutsWorkInItsCell) {
  isolated([] {
    const Triangles corner{flat(16, 8, 17.5, 8, 16, 9.5)};  // Covers the pixel at 16, 8.
    const Profiled run(frame_of({draw_of(corner)}), format_of(24, 16));
    ASSERT_EQ(run.profile.columns(), 3);
    ASSERT_EQ(run.profile.cells().size(), 6);
    EXPECT_THAT(run.profile.cells()[5], FieldsAre(1, 1, 4, 3, 0));
  });
}

// The costly draw is one long item, and the cheap one after it waits for it in the queues.
TEST(Profile, ChargesCyclesToTheDrawThatTookThem) {
  isolated([] {
    const Triangles small(200, flat(0, 0, 2, 0, 0, 2, 0.25F));
    const Profiled run(
        frame_of({draw_of(small), draw_of(rect(0, 0, 512, 512), {.cycles_per_quad = 8}),
                  draw_of(small)}),
        format_of(512, 512));
    const std::vector<Cycle>& draws = run.profile.draw_cycles();
    EXPECT_NEAR(draws[1], 256 * 256, 1000);  // A cycle for each quad.
    EXPECT_LT(draws[0], 500);
    EXPECT_LT(draws[2], 500);
  });
}

TEST(Profile, StaysSmallForAnyFrameAndLength) {
  EXPECT_EQ(FrameProfile(format_of(16384, 16384), {}).cells().size(), 128 * 128);
  const Cycle cycles = Cycle{1} << 45;
  Timeline timeline;
  timeline.add_step({StageId::kEdge, 0, 0, 0, 3});
  timeline.add_step({StageId::kEdge, 0, 0, cycles / 2, -3});
  timeline.finish(cycles);
  const std::vector<double> held = timeline.occupancy(StageId::kEdge);
  ASSERT_EQ(held.size(), Timeline::kMaxIntervals);
  EXPECT_EQ(held[127], 3);
  EXPECT_EQ(held[128], 0);
}

TEST(Distributions, BinAreasByDoubling) {
  const Triangles triangles{flat(0, 0, 4, 0, 0, 4), flat(0, 0, 5, 0, 0, 6), flat(0, 0, 8, 0, 0, 4),
                            flat(0, 0, 900, 0, 0, 900), flat(0, 0, 0, 9, 9, 0)};
  const Frame frame = frame_of({draw_of(triangles, {.cull = Cull::kFront})});
  std::vector<Bin> bins = area_bins(frame, format_of(32, 32), {});
  std::erase_if(bins, [](const Bin& bin) { return bin.count == 0; });
  EXPECT_THAT(bins,
              ElementsAre(FieldsAre(8, 16, 2), FieldsAre(16, 32, 1), FieldsAre(1024, 2048, 1)));
}

TEST(Distributions, BinLatenciesByQuarterDoubling) {
  Histogram latencies;
  latencies.add(64, 2);
  latencies.add(76);
  latencies.add(91);
  EXPECT_THAT(latency_bins(latencies),
              ElementsAre(FieldsAre(64, 77, 3), FieldsAre(77, 91, 0), FieldsAre(91, 108, 1)));
}

}  // namespace
}  // namespace rastersim::test
