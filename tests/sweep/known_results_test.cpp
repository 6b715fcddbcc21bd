#include <cmath>

#include "model/pipeline/simulation.h"
#include "sim/workloads/workload.h"
#include "tests/support/isolated.h"
#include "tests/sweep/sweep_fixture.h"

namespace rastersim::test {
namespace {

class KnownResults : public SweepTest {};

// A cell has N x N / 4 quads, and both triangles emit the N / 2 on its diagonal.
TEST_F(KnownResults, QuadEfficiencyOfCellsIsNOverNPlusTwo) {
  ASSERT_EQ(sweep({"gen:grid", "--size", "240x240", "--vary", "gen.cell=2,4,6,8,10,16,30,48,240",
                   "--vary", "walker.traversal=hierarchical,scanline"})
                .status,
            0);
  ASSERT_EQ(rows().size(), 18);
  for (const CsvRow& row : rows()) {
    const double n = std::stod(row.at("gen.cell"));
    EXPECT_DOUBLE_EQ(std::stod(row.at("quads.efficiency")), n / (n + 2)) << n;
  }
}

// The kth layer drawn is the nearest so far with probability 1/k, independently of the others.
TEST_F(KnownResults, LayersInRandomOrderWriteDepthHarmonicallyOften) {
  constexpr int kSeeds = 2000;
  for (const int layers : {3, 10, 40}) {
    // A pixel sees one order, so each seed is one draw of the random variable.
    Settings settings = resolve_settings(
        {.size = "2x2",
         .sets = {"workload.order=shuffled", "gen.layers=" + std::to_string(layers)}});
    double harmonic = 0;
    double variance = 0;
    for (int k = 1; k <= layers; ++k) {
      harmonic += 1.0 / k;
      variance += 1.0 / k * (1 - 1.0 / k);
    }
    isolated([&] {
      const Workload workload("gen:layers");
      Simulation simulation(settings.format, settings.machine);
      Count writes = 0;
      for (int seed = 0; seed < kSeeds; ++seed) {
        settings.workload.seed = seed;
        settings.overrides.insert("workload.seed");
        writes += simulation.run(workload.frame(settings)).funnel.samples_passed;
      }
      const double mean = static_cast<double>(writes) / settings.format.sample_count() / kSeeds;
      std::cout << layers << " layers: " << mean << " writes; H(n) = " << harmonic << '\n';
      EXPECT_NEAR(mean, harmonic, 3 * std::sqrt(variance / kSeeds));
    });
  }
}

TEST_F(KnownResults, SortedLayersWriteDepthOnceOrEveryTime) {
  ASSERT_EQ(sweep({"gen:layers", "--size", "64x64", "--set", "gen.layers=10", "--vary",
                   "workload.order=front_to_back,back_to_front"})
                .status,
            0);
  EXPECT_THAT(numbers("samples.overdraw"), testing::ElementsAre(1, 10));
}

}  // namespace
}  // namespace rastersim::test
